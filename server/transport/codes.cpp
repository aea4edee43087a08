#include "transport/codes.hpp"

#include <fmt/core.h>

#include <array>

#include "output/text.hpp"

namespace foretick::server::transport {
namespace {

struct CodeFacts {
  std::string_view name;
  int http_status;
};

const CodeFacts& facts_of(Code code) {
  static constexpr std::array<CodeFacts, 17> by_number{{
      {"ok", 200},
      {"canceled", 499},
      {"unknown", 500},
      {"invalid_argument", 400},
      {"deadline_exceeded", 504},
      {"not_found", 404},
      {"already_exists", 409},
      {"permission_denied", 403},
      {"resource_exhausted", 429},
      {"failed_precondition", 400},
      {"aborted", 409},
      {"out_of_range", 400},
      {"unimplemented", 501},
      {"internal", 500},
      {"unavailable", 503},
      {"data_loss", 500},
      {"unauthenticated", 401},
  }};
  return by_number.at(static_cast<std::size_t>(code));
}

}  // namespace

std::string_view name_of(Code code) { return facts_of(code).name; }

int http_status_of(Code code) { return facts_of(code).http_status; }

std::string error_json(const Status& status) {
  return fmt::format(R"({{"code":"{}","message":{}}})", name_of(status.code),
                     json_string(well_formed(status.message)));
}

}  // namespace foretick::server::transport
