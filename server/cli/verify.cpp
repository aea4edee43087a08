#include "foretick/verify.hpp"

#include <fmt/core.h>

#include <memory>

#include "cli/report.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "output/standard_output.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

constexpr int most_threads_verified = 8;

struct VerifyRequest {
  SceneRequest scene;
  Tick ticks = 600;
};

void print_json(const Verification& verification) {
  JsonWriter json(print);
  json.object([&] {
    json.member("agree", !verification.divergence);
    json.member("hash", hash_text(verification.hash));
    json.key("runs").list([&] {
      for (const std::string& run : verification.runs) {
        json.value(run);
      }
    });

    if (const auto& divergence = verification.divergence) {
      json.key("divergence").object([&] {
        json.member("run", divergence->run);
        json.member("tick", divergence->tick);
        json.member("entity", divergence->entity);
        json.member("joint", divergence->joint);
      });
    }
  });
}

void print_verdict(const Verification& verification, Tick ticks) {
  print("Runs compared:\n");
  for (const std::string& run : verification.runs) {
    print(fmt::format("  {}\n", run));
  }

  if (const auto& divergence = verification.divergence) {
    const std::string where =
        (divergence->entity != 0 ? fmt::format(", in entity {}", divergence->entity) : "") +
        (divergence->joint != 0 ? fmt::format(", in joint {}", divergence->joint) : "");
    print(fmt::format("\nThe run \"{}\" first differs at tick {}{}.\n", divergence->run,
                      divergence->tick, where));
  } else {
    print(fmt::format("\nAll agree for {} ticks, ending with hash {}.\n", ticks,
                      hash_text(verification.hash)));
  }
}

ExitStatus verify_world(const World& world, const VerifyRequest& request) {
  const Verification verification = verify(world, request.ticks);
  if (request.scene.json) {
    print_json(verification);
  } else {
    print_verdict(verification, request.ticks);
  }
  return verification.divergence ? ExitStatus::difference : ExitStatus::success;
}

}  // namespace

Subcommand verify_subcommand() {
  const auto request = std::make_shared<VerifyRequest>();
  request->scene.least_threads_allowed = most_threads_verified;
  const Argument ticks{"--ticks", "N", "How many ticks to compare (default 600)",
                       [request](const std::string& text) { request->ticks = parse_whole(text); }};

  return {.name = "verify",
          .summary = "Check that threads, snapshots and a timeline all give the same bits",
          .example = "foretick verify examples/pool.json --ticks 300",
          .arguments = scene_arguments(request->scene, {ticks}),
          .run = [request] {
            return with_scene(request->scene, [&](io::Scene& scene) {
              return verify_world(scene.world, *request);
            });
          }};
}

}  // namespace foretick::server
