#include "foretick/space.hpp"

#include <utility>

#include "query/space_source.hpp"

namespace foretick {

Space detail::make_space(std::shared_ptr<const SpaceSource> source) {
  return Space(std::move(source));
}

Space::Space(std::shared_ptr<const detail::SpaceSource> source) : source_(std::move(source)) {}

}  // namespace foretick
