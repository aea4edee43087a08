// Questions about what is to come: forecasts, searches and rollouts.

#include "outputs.hpp"
#include "reading.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

/// Gives the caller what `search` finds, if anything.
template <class C, class Search>
void report_find(const Output<C>& output, ft_bool* found, const Search& search) {
  ft_bool& is_found = required("found", found);
  const auto result = search();
  if (result) {
    output.set(*result);
  }
  is_found = result ? 1 : 0;
}

}  // namespace

ft_status ft_predict(const ft_view* view, ft_time ahead, const ft_id* ids, size_t count,
                     const ft_include* include, const ft_forecast** forecast) {
  return guarded([&] {
    const Reading reading(view, ahead, "ahead");
    const ft_forecast*& answer = required("forecast", forecast);
    answer = make_answer(reading.outlook().predict(items_of("ids", ids, count), reading.time(),
                                                   read_optional<Include>("include", include)));
  });
}

ft_status ft_predict_all(const ft_view* view, ft_time ahead, const ft_include* include,
                         const ft_forecast** forecast) {
  return guarded([&] {
    const Reading reading(view, ahead, "ahead");
    const ft_forecast*& answer = required("forecast", forecast);
    answer = make_answer(
        reading.outlook().predict_all(reading.time(), read_optional<Include>("include", include)));
  });
}

ft_status ft_find_next_hit(const ft_view* view, ft_time within, ft_id id, ft_event* hit,
                           ft_bool* found) {
  return guarded([&] {
    const Reading reading(view, within, "within");
    report_find(Output("hit", hit), found,
                [&] { return reading.outlook().next_hit(id, reading.time()); });
  });
}

ft_status ft_find_closest_approach(const ft_view* view, ft_time within, ft_id a, ft_id b,
                                   ft_approach* approach, ft_bool* found) {
  return guarded([&] {
    const Reading reading(view, within, "within");
    report_find(Output("approach", approach), found,
                [&] { return reading.outlook().closest_approach(a, b, reading.time()); });
  });
}

ft_status ft_find_aim(const ft_view* view, ft_time within, ft_vec2 from, double speed, ft_id target,
                      ft_aim* aim, ft_bool* found) {
  return guarded([&] {
    const Reading reading(view, within, "within");
    report_find(Output("aim", aim), found, [&] {
      return reading.outlook().aim({from.x, from.y}, speed, target, reading.time());
    });
  });
}

ft_status ft_roll_out(const ft_view* view, const ft_plan* plans, size_t count,
                      const ft_rollout* rollout, const ft_search** search) {
  return guarded([&] {
    const Use<const ViewObject> start("view", view);
    const ft_search*& answer = required("search", search);
    const std::vector<Outcome> outcomes = start->outlook().roll_out(
        read_array<Plan>("plans", plans, count), read_required<Rollout>("rollout", rollout));
    answer = make_answer(&ft_search::outcomes, outcomes);
  });
}
