#include "foretick/wire/whole_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "files/descriptor.hpp"

namespace foretick::io {
namespace {

namespace fs = std::filesystem;
using detail::Descriptor;

// A pipe is refused only once it has been read that far, into a buffer that doubles.
constexpr std::size_t max_stream_size = std::size_t{512} << 20U;

[[noreturn]] void fail(ErrorCode code, const char* verb,
                       std::error_code cause = {errno, std::generic_category()}) {
  throw Error(code, "", std::string("cannot be ") + verb + ": " + cause.message());
}

void check_written(bool succeeded) {
  if (!succeeded) {
    fail(ErrorCode::io_failure, "written");
  }
}

void write_all(const Descriptor& output, std::string_view content) {
  while (!content.empty()) {
    const std::ptrdiff_t written = output.write_some(content);
    check_written(written >= 0 || errno == EINTR);
    content.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
  }
}

// `permissions` are those of the file that is replaced, if there is one.
void write_and_rename(const fs::path& target, std::string_view content,
                      std::optional<fs::perms> permissions) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const fs::path temporary = folder / (".foretick-" + std::to_string(std::random_device{}()));
  std::optional<Descriptor> output(std::in_place, temporary, Descriptor::Access::create);
  check_written(output->is_open());

  std::error_code failure;
  try {
    check_written(!permissions || output->set_permissions(*permissions));
    write_all(*output, content);
    check_written(output->flush());
    output.reset();  // Windows neither renames nor removes a file that is open.
    fs::rename(temporary, target, failure);
    if (failure) {
      fail(ErrorCode::io_failure, "written", failure);
    }
  } catch (...) {
    output.reset();
    fs::remove(temporary, failure);
    throw;
  }

  check_written(detail::flush_folder(folder));  // The new name lasts only then.
}

void check_size(std::uintmax_t size, std::size_t max_size) {
  if (size > max_size) {
    refuse_excess(max_size, "bytes");
  }
}

// By its name first, so that nothing outside is even looked at, and then through links.
bool is_inside(const fs::path& file, const fs::path& root) {
  const auto leads_down = [](const fs::path& from, const fs::path& to) {
    const fs::path way = to.lexically_normal().lexically_relative(from.lexically_normal());
    return !way.empty() && *way.begin() != "..";
  };
  std::error_code unknown;  // Gives an empty path, which is inside nothing.
  return leads_down(fs::absolute(root, unknown), fs::absolute(file, unknown)) &&
         leads_down(fs::canonical(root, unknown),
                    fs::weakly_canonical(fs::absolute(file, unknown), unknown));
}

}  // namespace

fs::path path_from_utf8(std::string_view name) {
  try {
    return std::u8string(name.begin(), name.end());
  } catch (const std::system_error&) {
    refuse("", "a file's name must be UTF-8");
  }
}

std::string utf8_name_of(const fs::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

std::string read_file(const fs::path& file, std::size_t max_size) {
  const Descriptor input(file, Descriptor::Access::read);
  if (!input.is_open()) {
    fail(errno == ENOENT ? ErrorCode::not_found : ErrorCode::io_failure, "read");
  }

  std::string content;
  std::error_code has_no_size;
  if (const std::uintmax_t size = fs::file_size(file, has_no_size); !has_no_size) {
    check_size(size, max_size);
    content.reserve(size);
  } else {
    max_size = std::min(max_size, max_stream_size);
  }

  std::array<char, 1U << 16U> block{};
  while (const std::ptrdiff_t count = input.read_some(block)) {
    if (count > 0) {
      check_size(content.size() + static_cast<std::size_t>(count), max_size);
      content.append(block.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      fail(ErrorCode::io_failure, "read");
    }
  }
  return content;
}

fs::path referred_file(const fs::path& folder, std::string reference,
                       const std::optional<fs::path>& root) {
  if (reference.empty() || reference.find('\0') != std::string::npos) {
    refuse("", "expected a file's name");
  }

  std::ranges::replace(reference, '\\', '/');
  fs::path file = folder / path_from_utf8(reference);
  if (root && !is_inside(file, *root)) {
    refuse("", in_quotes(reference) + " is outside the folder that files may be read from");
  }
  std::error_code absent;
  if (fs::is_other(file, absent)) {
    refuse(utf8_name_of(file), "is not an ordinary file");
  }
  return file;
}

fs::path identity_of(const fs::path& file) {
  std::error_code unresolved;
  const fs::path resolved = fs::canonical(file, unresolved);
  return unresolved ? file : resolved;
}

void replace_file(const fs::path& file, std::string_view content) {
  std::error_code absent;
  const fs::file_status old = fs::status(file, absent);
  if (!fs::exists(old)) {
    write_and_rename(file, content, std::nullopt);
  } else if (fs::is_regular_file(old)) {
    write_and_rename(identity_of(file), content, old.permissions() & fs::perms::all);
  } else {
    const Descriptor output(file, Descriptor::Access::write);
    check_written(output.is_open());
    write_all(output, content);
  }
}

}  // namespace foretick::io
