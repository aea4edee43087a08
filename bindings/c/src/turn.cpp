#include "turn.hpp"

#include "handles.hpp"
#include "status.hpp"

namespace foretick::c {
namespace {

thread_local const Turn* present_turn = nullptr;

}  // namespace

Turn::Turn(BehaviorContext& context)
    : context_(context), handle_(static_cast<ft_context*>(unused_handle())), outer_(present_turn) {
  present_turn = this;
}

Turn::~Turn() { present_turn = outer_; }

BehaviorContext* Turn::find(const void* handle) {
  const bool is_present = present_turn != nullptr && present_turn->handle_ == handle;
  return is_present ? &present_turn->context_ : nullptr;
}

BehaviorContext& context_of(const ft_context* handle) {
  BehaviorContext* context = Turn::find(handle);
  if (context == nullptr) {
    throw Misuse(FT_BAD_HANDLE, "context", "is not that of the turn that this thread is taking");
  }
  return *context;
}

}  // namespace foretick::c
