#include "foretick/wire/whole_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <system_error>

namespace foretick::io {
namespace {

namespace fs = std::filesystem;

// A pipe is refused only once it has been read that far, into a buffer that doubles.
constexpr std::size_t max_stream_size = std::size_t{512} << 20U;

[[noreturn]] void fail(ErrorCode code, const char* verb) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(code, "", std::string("cannot be ") + verb + ": " + cause);
}

void check_written(bool succeeded) {
  if (!succeeded) {
    fail(ErrorCode::io_failure, "written");
  }
}

class Descriptor {
 public:
  Descriptor(const fs::path& file, int flags)
      : number_(::open(file.c_str(), flags | O_CLOEXEC, 0666)) {}

  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  ~Descriptor() {
    if (is_open()) {
      ::close(number_);
    }
  }

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

void write_all(const Descriptor& output, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(output.number(), content.data(), content.size());
    check_written(written >= 0 || errno == EINTR);
    content.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
  }
}

// `old` is the file that is replaced, if there is one.
void write_and_rename(const fs::path& target, std::string_view content, const struct stat* old) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const fs::path temporary = folder / (".foretick-" + std::to_string(std::random_device{}()));
  const Descriptor output(temporary, O_WRONLY | O_CREAT | O_EXCL);
  check_written(output.is_open());

  try {
    check_written(old == nullptr || ::fchmod(output.number(), old->st_mode & 0777U) == 0);
    write_all(output, content);
    check_written(::fsync(output.number()) == 0);
    check_written(::rename(temporary.c_str(), target.c_str()) == 0);
  } catch (...) {
    ::unlink(temporary.c_str());
    throw;
  }

  // The new name lasts only once the folder is on disk. Some file systems cannot flush one.
  const Descriptor listing(folder, O_RDONLY | O_DIRECTORY);
  check_written(!listing.is_open() || ::fsync(listing.number()) == 0 || errno == EINVAL);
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

std::string read_file(const fs::path& file, std::size_t max_size) {
  const Descriptor input(file, O_RDONLY);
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
  while (const ssize_t count = ::read(input.number(), block.data(), block.size())) {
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
  fs::path file = folder / reference;
  if (root && !is_inside(file, *root)) {
    refuse("", in_quotes(reference) + " is outside the folder that files may be read from");
  }
  std::error_code absent;
  if (fs::is_other(file, absent)) {
    refuse(file.string(), "is not an ordinary file");
  }
  return file;
}

fs::path identity_of(const fs::path& file) {
  std::error_code unresolved;
  const fs::path resolved = fs::canonical(file, unresolved);
  return unresolved ? file : resolved;
}

void replace_file(const fs::path& file, std::string_view content) {
  struct stat old {};
  if (::stat(file.c_str(), &old) != 0) {
    write_and_rename(file, content, nullptr);
  } else if (S_ISREG(old.st_mode)) {
    write_and_rename(identity_of(file), content, &old);
  } else {
    const Descriptor output(file, O_WRONLY);
    check_written(output.is_open());
    write_all(output, content);
  }
}

}  // namespace foretick::io
