#include "service/client.hpp"

namespace foretick::server {
namespace {

/// A crate of 2 by 1 and 6 kg falls 0.2 onto the second part of a floor, which takes 0.2 s.
const std::string falling_crate = R"({"settings": {"gravity": [0, -10]}, "entities": [
  {"shape": {"compound": [{"shape": {"box": {"width": 8, "height": 2}}, "position": [-8, -1]},
                          {"shape": {"box": {"width": 8, "height": 2}}, "position": [0, -1], "layer": "ice"}]},
   "motion": "static", "user_data": 70},
  {"shape": {"box": {"width": 2, "height": 1}}, "position": [0, 0.7], "mass": 6, "impact_threshold": 5, "user_data": "18446744073709551615"}]})";

TEST(Contacts, GetEntitiesTellsOfThemAndOfMassAndBoundsAtAnyTime) {
  Client client;
  client.create(falling_crate);
  const auto crate_with = [&](const std::string& fields) {
    return client.call<v1::GetEntitiesResponse>(R"("ids": [2],)" + fields).entities(0);
  };
  const v1::DescribedEntity plain = crate_with(R"("ms": 500)");
  EXPECT_FALSE(plain.has_mass_data() || plain.has_bounds() || plain.contacts_size() > 0);
  EXPECT_EQ(crate_with(R"("contacts": true)").contacts_size(), 0);

  const auto landed =
      crate_with(R"("ms": 600, "contacts": true, "mass_data": true, "bounds": true)");
  EXPECT_EQ(landed.mass_data().mass(), 6);
  EXPECT_NEAR(landed.mass_data().inertia(), 6 * (4 + 1) / 12.0, 1e-9);
  EXPECT_NEAR(landed.mass_data().center().y(), 0.5, 0.01);
  EXPECT_NEAR(landed.bounds().min().x(), -1, 0.01);
  EXPECT_NEAR(landed.bounds().max().y(), 1, 0.01);

  ASSERT_EQ(landed.contacts_size(), 2);
  const v1::Collision& corner = landed.contacts(0);
  EXPECT_EQ(corner.other(), 1U);
  EXPECT_EQ(corner.other_part(), 1U);
  EXPECT_EQ(corner.other_layer(), "ice");
  EXPECT_EQ(corner.other_user_data(), 70U);
  EXPECT_NEAR(std::abs(corner.point().x()), 1, 0.01);
  EXPECT_NEAR(corner.normal().y(), -1, 1e-6);
  EXPECT_NEAR(corner.impulse() + landed.contacts(1).impulse(), 6 * 10 / 60.0, 0.02);
}

TEST(Contacts, AnImpactHasItsImpulseSpeedPartsAndUserData) {
  Client client;
  client.create(falling_crate);
  const auto reply = client.call<v1::GetEventsResponse>(R"("types": ["impact"])");

  // It lands at 2 m/s, give or take a tick of gravity.
  ASSERT_EQ(reply.events_size(), 1);
  const v1::Event& impact = reply.events(0);
  EXPECT_NEAR(impact.value(), 2, 0.2);
  EXPECT_NEAR(impact.impulse(), 6 * 2, 1.2);
  EXPECT_EQ(impact.part_a(), 1U);
  EXPECT_EQ(impact.user_data_a(), 70U);
  EXPECT_EQ(impact.user_data_b(), ~0ULL);
  EXPECT_EQ(client.call<v1::PredictResponse>().entities(1).user_data(), ~0ULL);
}

}  // namespace
}  // namespace foretick::server
