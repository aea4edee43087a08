#include "scratch_folder.hpp"
#include "service/carts.hpp"

namespace foretick::server {
namespace {

class StoredRules : public testing::Test {
 protected:
  /// Stops the server cleanly, and starts another.
  void restart(RuleOptions rules) {
    client.reset();
    client.emplace(ServiceOptions{.data = folder.path(data), .rules = std::move(rules)});
  }

  /// Goes on in a copy of the files as they are now.
  void crash(RuleOptions rules) {
    std::filesystem::copy(folder.path(data), folder.path(data + "-copy"));
    data += "-copy";
    restart(std::move(rules));
  }

  /// The first cart runs at full throttle for a second.
  void SetUp() override {
    restart({plugins({"cart_rules"})});
    client->create(carts);
    client->submit(throttle(0, 1, 1));
    hash = client->step(60).hash();
  }

  double speed_of_cart() {
    return client->call<v1::PredictResponse>(R"("ids": [1], "ms": 50)").entities(0).velocity().x();
  }

  test::ScratchFolder folder;
  std::string data = "data";
  std::optional<Client> client;
  std::string hash;
};

TEST_F(StoredRules, AMissingPluginIsNamedAndNothingIsLost) {
  crash({});
  expect_refusal(client->attempt("GetWorld"), Code::failed_precondition,
                 R"(plug-in "carts", version 1)");
  const auto listed = client->ask<v1::ListWorldsResponse>([](Message&) {});
  EXPECT_THAT(listed.worlds(0).failure(), HasSubstr("which is not loaded"));

  restart({plugins({"cart_rules"})});
  EXPECT_EQ(client->world().hash(), hash);
  EXPECT_EQ(client->world().warning(), "");
}

TEST_F(StoredRules, AChangedPluginIsRefusedUntilItIsAccepted) {
  restart({plugins({"faster_cart_rules"}), {"idlers"}});
  expect_refusal(client->attempt("Step"), Code::failed_precondition, "--accept-rules carts");

  restart({plugins({"faster_cart_rules"}), {"carts"}});
  EXPECT_THAT(client->world().warning(), HasSubstr("the one that is loaded is version 2"));
  EXPECT_THAT(client->world().warning(), HasSubstr("its hash differs"));
  EXPECT_EQ(speed_of_cart(), 2);
  const std::string later_hash = client->step(5).hash();

  crash({plugins({"faster_cart_rules"})});
  EXPECT_EQ(client->world().hash(), later_hash);
  EXPECT_EQ(client->world().rules().plugins(0).version(), "2");
}

TEST_F(StoredRules, AnotherFileOfTheSameVersionIsAChange) {
  std::vector<Plugin> rebuilt = plugins({"cart_rules"});
  rebuilt[0].digest = std::string(64, '0');
  restart({rebuilt});
  expect_refusal(client->attempt("GetWorld"), Code::failed_precondition, "1 (000000000000)");

  restart({rebuilt, {"carts"}});
  EXPECT_THAT(client->world().warning(), HasSubstr("the stored hashes agree"));
}

TEST_F(StoredRules, AcceptingTheLossOfBehaviorsThatAreInUseLosesNothing) {
  restart({{}, {"carts"}});
  expect_refusal(client->attempt("GetWorld"), Code::failed_precondition, R"(called "cart")");

  restart({plugins({"cart_rules"})});
  EXPECT_EQ(client->world().hash(), hash);
}

TEST_F(StoredRules, AWorldDoesNotTakeUpAPluginThatComesLater) {
  restart({plugins({"idle_rules", "cart_rules"})});
  EXPECT_EQ(client->world().hash(), hash);
  EXPECT_EQ(client->world().rules().plugins_size(), 1);
}

TEST(RulesOfAWorld, RepliesNameTheRevisionAndEachPlugin) {
  Client client({.rules = {plugins({"idle_rules", "cart_rules"})}});
  const auto simulated = client.ask<v1::SimulateResponse>(
      [](Message& request) { io::read_json(R"({"scene": )" + carts + "}", request); });
  const v1::Rules created = client.create(carts).rules();
  for (const v1::Rules& rules : {created, client.world().rules(), simulated.rules()}) {
    EXPECT_EQ(rules.simulation_revision(), simulation_revision);
    ASSERT_EQ(rules.plugins_size(), 2);
    EXPECT_EQ(rules.plugins(0).name() + " " + rules.plugins(0).version(), "carts 1");
    EXPECT_EQ(rules.plugins(1).name(), "idlers");
  }
}

TEST(RulesOfAWorld, ARequestPicksItsPlugins) {
  Client client({.rules = {plugins({"idle_rules", "cart_rules"})}});
  const auto create_under = [&](const std::string& list) {
    return client.attempt("CreateWorld",
                          R"("scene": )" + carts + R"(, "rules": {"plugins": [)" + list + "]}");
  };
  expect_refusal(create_under(""), Code::not_found, R"(called "cart")");
  expect_refusal(create_under(R"({"name": "boats"})"), Code::failed_precondition,
                 R"(no plug-in called "boats")");
  expect_refusal(create_under(R"({"name": "carts", "version": "2"})"), Code::failed_precondition,
                 "has version 1");
  EXPECT_EQ(create_under(R"({"name": "carts"})").code, Code::ok);
  EXPECT_EQ(client.world().rules().plugins_size(), 1);
}

TEST(RulesOfAWorld, AnExportDoesNotOpenUnderAnotherVersion) {
  Client first({.rules = {plugins({"cart_rules"})}});
  first.create(carts);
  const std::string exported = first.call<v1::ExportWorldResponse>().SerializeAsString();
  const auto import = [&](Message& request) { request.ParseFromString(exported); };

  EXPECT_THAT(
      [&] {
        Client({.rules = {plugins({"faster_cart_rules"})}}).ask<v1::CreateWorldResponse>(import);
      },
      testing::ThrowsMessage<CallError>(HasSubstr("has version 2")));
  EXPECT_EQ(
      Client({.rules = {plugins({"cart_rules"})}}).ask<v1::CreateWorldResponse>(import).hash(),
      first.world().hash());
}

TEST(RulesOfAWorld, TwoPluginsCannotGiveItOneBehavior) {
  std::vector<Plugin> both = plugins({"cart_rules", "idle_rules"});
  both[1].rules.behaviors["cart"] = both[1].rules.behaviors["idle"];
  expect_refusal(Client({.rules = {both}}).attempt("CreateWorld", R"("scene": )" + carts),
                 Code::invalid_argument, R"(both have a behaviour called "cart")");
}

}  // namespace
}  // namespace foretick::server
