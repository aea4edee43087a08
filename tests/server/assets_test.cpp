#include "viewer/assets.hpp"

#include <gmock/gmock.h>

namespace foretick::server {

TEST(Assets, TheRootIsThePage) {
  const std::optional<Asset> page = find_asset("/");

  ASSERT_TRUE(page);
  EXPECT_EQ(page->content_type, "text/html; charset=utf-8");
  EXPECT_TRUE(page->body.starts_with("<!doctype html>"));
}

TEST(Assets, NothingButThePagesFilesIsFound) {
  for (const char* path : {"", "index.html", "/missing.js", "/../assets.cpp", "//"}) {
    EXPECT_FALSE(find_asset(path)) << path;
  }
}

}  // namespace foretick::server
