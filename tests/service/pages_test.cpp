#include "service/pages.hpp"

#include "service/client.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t client_cap = 4 << 20;
const std::string no_window = R"("window": {"past_ms": 0, "future_ms": 0})";

TEST(Pages, CutAnItemThatIsTooLargeAndRepeatTheOtherFields) {
  v1::WhatIfResponse whole;
  whole.set_tick(7);
  whole.add_branches()->set_plan(0);
  v1::Outcome& large = *whole.add_branches();
  large.set_plan(1);
  for (EntityId id = 1; id <= 1000; ++id) {
    large.add_changed(id);
  }

  std::vector<EntityId> changed;
  const Pages pages = split(whole, 500);
  EXPECT_GT(pages.size(), 3U);
  for (const auto& page : pages) {
    const auto& reply = dynamic_cast<const v1::WhatIfResponse&>(*page);
    EXPECT_LE(reply.ByteSizeLong(), 500U);
    EXPECT_EQ(reply.tick(), 7);
    for (const v1::Outcome& outcome : reply.branches()) {
      EXPECT_EQ(outcome.plan(), outcome.changed().empty() ? 0U : 1U);
      changed.insert(changed.end(), outcome.changed().begin(), outcome.changed().end());
    }
  }
  EXPECT_EQ(changed.size(), 1000U);
  EXPECT_TRUE(std::ranges::is_sorted(changed));
}

TEST(Pages, ExpireAndMakeRoom) {
  const auto token_from = [](PageShelf& shelf) {
    Pages pages;
    pages.push_back(std::make_unique<v1::QueryResponse>());
    pages.push_back(std::make_unique<v1::QueryResponse>());
    const auto kept = shelf.keep(std::move(pages));
    return dynamic_cast<const v1::QueryResponse&>(*kept->front()).next_page_token();
  };

  PageShelf shelf(1);
  const std::string first = token_from(shelf);
  const std::string second = token_from(shelf);
  EXPECT_THROW((void)shelf.find(first), CallError);
  EXPECT_EQ(shelf.find(second)->size(), 2U);
  shelf.drop_expired(PageShelf::Clock::now() + 2 * PageShelf::lifetime);
  EXPECT_THROW((void)shelf.find(second), CallError);
}

/// Every page of a reply, joined as protobuf joins messages. `between` runs after each.
template <class Reply>
Reply all_pages(Client& client, const std::string& fields, const std::function<void()>& between) {
  Reply all;
  int count = 0;
  for (std::string token; count == 0 || !token.empty(); ++count) {
    const auto page = client.ask<Reply>([&](Message& request) {
      std::ostringstream json;
      json << '{' << fields << R"(, "page_token": ")" << token << "\"}";
      io::read_json(json.str(), request);
    });
    EXPECT_LT(page.ByteSizeLong(), client_cap);
    all.MergeFrom(page);
    token = page.next_page_token();
    between();
  }
  EXPECT_GT(count, 1);
  return all;
}

TEST(Pages, OfALargeWorldTellOfOneMoment) {
  constexpr int count = 60'000;
  Client client;
  client.create(crowd(count), no_window);
  const auto step = [&] { client.step(1); };

  const auto states = all_pages<v1::PredictResponse>(client, R"("world": "w")", step);
  ASSERT_EQ(states.entities_size(), count);
  EXPECT_EQ(states.entities(count - 1).position().x(), 3 * ((count - 1) % 245));

  const std::string hash = client.world().hash();
  const auto exported = all_pages<v1::ExportWorldResponse>(client, R"("world": "w")", step);
  Client other;
  const auto copy = other.ask<v1::CreateWorldResponse>(
      [&](Message& request) { request.ParseFromString(exported.SerializeAsString()); });
  EXPECT_EQ(copy.hash(), hash);
  expect_refusal(client.attempt("Predict", R"("page_token": "x.1")"), Code::aborted, "page_token");
}

TEST(Pages, OfASimulationNeedNoState) {
  Client client;
  const auto reply = all_pages<v1::SimulateResponse>(
      client, R"("ms": 10000, "path": true, "scene": )" + crowd(100), [] {});
  EXPECT_EQ(reply.entities_size(), 100);
  EXPECT_EQ(reply.entities(99).path().rbegin()->time_ms(), 10'000);
}

}  // namespace
}  // namespace foretick::server
