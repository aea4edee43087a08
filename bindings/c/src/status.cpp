#include "status.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

namespace foretick::c {
namespace {

constexpr auto statuses = std::to_array<std::pair<ErrorCode, ft_status>>({
    {ErrorCode::invalid_argument, FT_INVALID_ARGUMENT},
    {ErrorCode::not_found, FT_NOT_FOUND},
    {ErrorCode::already_exists, FT_ALREADY_EXISTS},
    {ErrorCode::conflict, FT_CONFLICT},
    {ErrorCode::too_late, FT_TOO_LATE},
    {ErrorCode::limit_exceeded, FT_LIMIT_EXCEEDED},
    {ErrorCode::damaged_data, FT_DAMAGED_DATA},
    {ErrorCode::io_failure, FT_IO_FAILURE},
    {ErrorCode::cancelled, FT_CANCELLED},
});

/// Text of a fixed size, so that noting an error needs no memory and a thread's end no destructor.
class Note {
 public:
  /// What does not fit is cut off between characters.
  void append(std::string_view more) {
    std::size_t count = std::min(more.size(), text_.size() - 1 - size_);
    while (count > 0 && count < more.size() && continues_character(more[count])) {
      --count;
    }
    size_ += more.copy(text_.data() + size_, count);
    text_[size_] = '\0';
  }

  [[nodiscard]] const char* text() const { return text_.data(); }

 private:
  static bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
  }

  std::array<char, 2048> text_{};
  std::size_t size_ = 0;
};

struct LastError {
  Note field;
  Note message;
  ft_status status = FT_OK;
  std::size_t count = 0;
};

thread_local LastError last_error;

ft_status note(ft_status status, std::string_view field, std::string_view reason) {
  LastError error{.field = {}, .message = {}, .status = status, .count = last_error.count + 1};
  error.field.append(field);
  error.message.append(field);
  error.message.append(field.empty() ? "" : ": ");
  error.message.append(reason);

  last_error = error;  // Only now, since `reason` may be the last message.
  return status;
}

ft_status status_of(ErrorCode code) {
  const auto known = std::ranges::find(statuses, code, &std::pair<ErrorCode, ft_status>::first);
  return known != statuses.end() ? known->second : FT_INTERNAL_ERROR;
}

ErrorCode code_of(int status) {
  const auto known =
      std::ranges::find_if(statuses, [&](const auto& pair) { return pair.second == status; });
  return known != statuses.end() ? known->first : ErrorCode::invalid_argument;
}

}  // namespace

void refuse(std::string_view field, std::string reason) {
  throw Error(ErrorCode::invalid_argument, std::string(field), std::move(reason));
}

void rethrow_within(std::string_view parent) {
  try {
    throw;
  } catch (const Error& error) {
    throw error.within(std::string(parent));
  } catch (const Misuse& misuse) {
    const Error place(ErrorCode::invalid_argument, misuse.field, "");
    throw Misuse(misuse.status, place.within(std::string(parent)).field(), misuse.reason);
  }
}

void rethrow_within(std::string_view list, std::size_t index) {
  rethrow_within(std::string(list) + '[' + std::to_string(index) + ']');
}

ft_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return note(status_of(error.code()), error.field(), error.reason());
  } catch (const Misuse& misuse) {
    return note(misuse.status, misuse.field, misuse.reason);
  } catch (const std::bad_alloc&) {
    return note(FT_OUT_OF_MEMORY, "", "there is not enough memory");
  } catch (const std::length_error&) {
    return note(FT_OUT_OF_MEMORY, "", "a count is too large for any memory");
  } catch (const std::exception& error) {
    return note(FT_INTERNAL_ERROR, "", error.what());
  } catch (...) {
    return note(FT_INTERNAL_ERROR, "", "something threw an exception of an unknown type");
  }
}

std::string required_text(std::string_view argument, const char* text) {
  return &required(argument, text);
}

std::size_t failure_count() { return last_error.count; }

ft_status last_failure() { return last_error.status; }

void throw_status(int status, std::string reason) {
  if (status == FT_OUT_OF_MEMORY) {
    throw std::bad_alloc();
  }
  throw Error(code_of(status), "", std::move(reason));
}

}  // namespace foretick::c

const char* ft_error_message(void) { return foretick::c::last_error.message.text(); }

const char* ft_error_field(void) { return foretick::c::last_error.field.text(); }

ft_status ft_fail(const char* reason) {
  return foretick::c::note(FT_INVALID_ARGUMENT, "",
                           reason != nullptr && *reason != '\0' ? reason : "failed");
}
