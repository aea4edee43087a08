#include <list>
#include <map>
#include <random>

#include "service/client.hpp"

namespace foretick::server {
namespace {

/// Watches "w". Each update goes to `react`, which changes the world or returns false to leave.
Status watch_with(Client& client, const std::string& fields,
                  const std::function<bool(const v1::WatchResponse&)>& react) {
  ScriptedExchange exchange;
  exchange.add(Client::about_w(fields));
  exchange.on_reply = [&](const Message& reply) {
    return react(dynamic_cast<const v1::WatchResponse&>(reply));
  };
  return client.run("Watch", exchange);
}

/// The first update, and the one after each action.
std::vector<v1::WatchResponse> updates_after(Client& client, const std::string& fields,
                                             const std::vector<std::function<void()>>& actions) {
  std::vector<v1::WatchResponse> updates;
  watch_with(client, fields, [&](const v1::WatchResponse& update) {
    updates.push_back(update);
    return updates.size() <= actions.size() && (actions[updates.size() - 1](), true);
  });
  return updates;
}

TEST(Watch, TellsOfEventsAndTheirCorrection) {
  Client client;
  client.create(discs);
  const auto updates = updates_after(
      client, "", {[&] { client.step(30); }, [&] { client.submit(set_velocity(16, 1, 0, 90)); }});

  EXPECT_EQ(updates[0].entities_size(), 3);
  ASSERT_EQ(updates[1].events_size(), 2);
  EXPECT_FALSE(updates[1].corrected());
  EXPECT_TRUE(updates[2].corrected());
  ASSERT_EQ(updates[2].withdrawn_size(), 2);
  EXPECT_EQ(updates[2].withdrawn(0).key(), updates[1].events(0).key());
  EXPECT_EQ(updates[2].entities(0).velocity().y(), 90);
}

TEST(Watch, FollowsAChangeOfGravityThatComesLate) {
  Client client;
  client.create(discs);
  client.step(12);
  const auto updates = updates_after(
      client, "", {[&] { client.submit(R"({"tick": 6, "set_gravity": {"gravity": [0, -10]}})"); }});

  EXPECT_EQ(updates[0].gravity().y(), 0);
  EXPECT_EQ(updates[1].gravity().y(), -10);
  EXPECT_NEAR(updates[1].entities(2).velocity().y(), -1, 1e-9);
  EXPECT_EQ(client.world().settings().gravity().y(), -10);
}

TEST(Watch, GivesTheJointsOfItsRegionIfAsked) {
  Client client;
  client.create(lamps);
  const auto first_with = [&](const std::string& fields) {
    return updates_after(client, fields, {}).front();
  };
  const std::string region = R"("joints": true, "region": {"min": [9, -1], "max": [11, 1]})";

  EXPECT_EQ(first_with("").joints_size(), 0);
  EXPECT_EQ(first_with(R"("joints": true)").joints_size(), 2);
  ASSERT_EQ(first_with(region).joints_size(), 1);
  EXPECT_EQ(first_with(region).joints(0).id(), 2U);
  EXPECT_EQ(first_with(region + R"(, "packed": true)").packed_joints(0).rows().size(), 88U);
}

TEST(Watch, WithdrawsABreakThatALateCommandPrevents) {
  Client client;
  client.create(lamps);
  client.submit(tug_at_the_hook);
  const auto updates = updates_after(
      client, R"("joints": true)",
      {[&] { client.step(15); },
       [&] { client.submit(R"({"tick": 5, "set_joint": {"id": 1, "unbreakable": true}})"); }});

  ASSERT_EQ(updates[1].events_size(), 1);
  EXPECT_EQ(updates[1].events(0).type(), v1::EVENT_TYPE_BREAK);
  EXPECT_EQ(updates[1].joints_size(), 1);
  ASSERT_EQ(updates[2].withdrawn_size(), 1);
  EXPECT_EQ(updates[2].withdrawn(0).key(), updates[1].events(0).key());
  EXPECT_EQ(updates[2].joints_size(), 2);
}

TEST(Watch, LeavesOutEventsIfAsked) {
  Client client;
  client.create(discs);
  const auto updates = updates_after(client, R"("omit_events": true)", {[&] { client.step(30); }});
  EXPECT_EQ(updates[1].tick(), 30);
  EXPECT_EQ(updates[1].events_size(), 0);
}

TEST(Watch, KeepsToARateAndLosesNoEvents) {
  Client client;
  client.create(discs);
  const auto step_singly = [&] {
    for (int tick = 0; tick < 60; ++tick) {
      client.step(1);
    }
  };

  const auto start = std::chrono::steady_clock::now();
  const auto updates = updates_after(client, R"("max_rate": 4)", {step_singly});
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(250));
  EXPECT_EQ(updates[1].tick(), 60);
  EXPECT_EQ(updates[1].events_size(), 2);
}

TEST(Watch, KeepsToARegion) {
  Client client;
  client.create(discs);
  const auto updates = updates_after(client, R"("region": {"min": [-9, 40], "max": [9, 60]})",
                                     {[&] { client.step(30); }});
  ASSERT_EQ(updates[1].entities_size(), 1);
  EXPECT_EQ(updates[1].entities(0).id(), 3U);
  EXPECT_EQ(updates[1].events_size(), 0);
}

TEST(Watch, ItsEventsWithTheirCorrectionsAreThoseOfAPlainWorld) {
  Client client;
  client.create(crowd(30));
  std::mt19937 random(5);
  const auto below = [&](int end) {
    return static_cast<int>(random() % static_cast<unsigned>(end));
  };

  std::vector<Command> commands;
  std::map<std::uint64_t, double> heard;
  Tick present = 0;
  int withdrawals = 0;
  watch_with(client, "", [&](const v1::WatchResponse& update) {
    for (const v1::Event& event : update.withdrawn()) {
      withdrawals += static_cast<int>(heard.erase(event.key()));
    }
    for (const auto* events : {&update.added(), &update.events()}) {
      for (const v1::Event& event : *events) {
        EXPECT_TRUE(heard.emplace(event.key(), event.time_ms()).second);
      }
    }
    if (present > 400) {
      return false;
    }
    for (int changes = 1 + below(3); changes > 0; --changes) {
      const Tick tick = std::max<Tick>(0, present - below(16));
      const EntityId id = 1 + static_cast<EntityId>(below(30));
      const int speed = below(20);
      client.submit(set_velocity(tick, id, speed, 1));
      commands.push_back({.tick = tick, .action = SetVelocity{id, {1.0 * speed, 1}}});
      present = client.step(below(4) == 0 ? 20 : below(4)).tick();
    }
    return true;
  });

  std::map<std::uint64_t, double> expected;
  for (World world = plain_world(crowd(30), 0, commands); world.tick() < present;) {
    for (const Event& event : world.step()) {
      expected.emplace(event.key, event.time_ms);
    }
  }
  EXPECT_EQ(heard, expected);
  EXPECT_GT(withdrawals, 20);
}

TEST(Watch, SkipsAReaderThatFallsBehindAndSaysSo) {
  Client client;
  client.create(crowd(3000), R"("window": {"future_ms": 0})");
  const auto many_steps = [&] {
    for (int i = 0; i < 10; ++i) {
      client.step(60);
    }
  };
  const auto updates = updates_after(client, "", {many_steps, [&] { client.step(1); }});
  EXPECT_TRUE(updates[1].skipped()) << updates[1].events_size() << " events";
  EXPECT_EQ(updates[1].tick(), 600);
  EXPECT_FALSE(updates[2].skipped());
  EXPECT_GT(updates[2].events_size(), 0);
  EXPECT_EQ(client.service.stats().skipped_watchers, 1U);
}

TEST(Watch, SkipsAReaderThatSpentSecondsOnOneUpdate) {
  Client client;
  client.create(discs);
  std::vector<bool> skipped;
  ScriptedExchange exchange;
  exchange.add(Client::about_w(""));
  exchange.on_reply = [&](const Message& reply) {
    skipped.push_back(dynamic_cast<const v1::WatchResponse&>(reply).skipped());
    exchange.stall = std::chrono::seconds(skipped.size() == 2 ? 3 : 1);
    return client.step(1).tick() < 4;
  };
  client.run("Watch", exchange);
  EXPECT_THAT(skipped, ElementsAre(false, false, true, false));
}

/// A watcher whose steps the test takes, one by one.
class SteppedWatcher {
 public:
  SteppedWatcher(Client& client, const std::string& fields) {
    exchange_.add(Client::about_w(fields));
    exchange_.on_reply = [this](const Message& reply) {
      // The mark shows whether another watcher has been sent this very message.
      auto& update = const_cast<v1::WatchResponse&>(dynamic_cast<const v1::WatchResponse&>(reply));
      shared_updates += update.failure().empty() ? 0 : 1;
      update.set_failure("seen");
      bytes_ = update.SerializeAsString();
      return true;
    };
    handler_ = client.service.open(
        *v1::Window::descriptor()->file()->service(0)->FindMethodByName("Watch"), {}, exchange_);
  }

  std::string next_update() {
    bytes_.clear();
    EXPECT_FALSE(handler_->resume().ends);
    return bytes_;
  }

  int shared_updates = 0;

 private:
  ScriptedExchange exchange_;
  std::unique_ptr<Handler> handler_;
  std::string bytes_;
};

TEST(Watch, AnAudienceSharesUpdatesAndEachHearsWhatItWouldAlone) {
  Client client;
  client.create(crowd(30));
  std::mt19937 random(7);

  // Each has a twin that is alone, by a rate that is too high to matter.
  const std::string region = R"("region": {"min": [0, 0], "max": [9, 9]},)";
  std::list<std::pair<SteppedWatcher, SteppedWatcher>> twins;
  for (int round = 0; round < 300; ++round) {
    if (round % 25 == 0) {
      twins.emplace_back(std::piecewise_construct, std::forward_as_tuple(client, region),
                         std::forward_as_tuple(client, region + R"("max_rate": 1e)" +
                                                           std::to_string(20 + round / 25)));
    }
    const Tick present = client.step(static_cast<Tick>(random() % 4)).tick();
    client.submit(set_velocity(std::max<Tick>(0, present - static_cast<Tick>(random() % 16)),
                               1 + random() % 30, 9, 1));

    for (auto& [member, alone] : twins) {
      if (random() % 5 > 0) {
        ASSERT_EQ(member.next_update(), alone.next_update()) << round;
      }
    }
  }
  EXPECT_GT(twins.back().first.shared_updates, 5);
  EXPECT_EQ(twins.back().second.shared_updates, 0);
}

TEST(Watch, SendsALargeUpdateInParts) {
  Client client;
  client.create(crowd(60'000), R"("window": {"future_ms": 0})");
  int entities = 0;
  watch_with(client, "", [&](const v1::WatchResponse& update) {
    EXPECT_LT(update.ByteSizeLong(), 4U << 20U);
    entities += update.entities_size();
    return update.more();
  });
  EXPECT_EQ(entities, 60'000);
}

TEST(Watch, EndsWithItsWorld) {
  Client client;
  client.create(discs);
  const Status status = watch_with(client, "", [&](const v1::WatchResponse& /*update*/) {
    client.call<v1::DeleteWorldResponse>();
    return true;
  });
  expect_refusal(status, Code::not_found, "deleted");
}

}  // namespace
}  // namespace foretick::server
