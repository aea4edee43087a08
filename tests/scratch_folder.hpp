#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace foretick::test {

/// A new, empty folder, removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder() {
    namespace fs = std::filesystem;
    const std::string stem = (fs::temp_directory_path() / "foretick-test-").string();
    do {
      path_ = stem + std::to_string(std::random_device{}());
    } while (!fs::create_directory(path_));
    fs::permissions(path_, fs::perms::owner_all);
  }

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name = "") const { return path_ + "/" + name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const {
    std::ofstream(std::filesystem::path(path(name)), std::ios::binary) << content;
    return path(name);
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(std::filesystem::path(path(name)), std::ios::binary).rdbuf();
    return content.str();
  }

 private:
  std::string path_;
};

}  // namespace foretick::test
