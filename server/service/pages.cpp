#include "service/pages.hpp"

#include <fmt/core.h>
#include <google/protobuf/message.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "foretick/wire/wording.hpp"
#include "service/status.hpp"

namespace foretick::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// The most that a tag takes, with a length or a number.
constexpr std::size_t item_overhead = 12;

std::vector<const FieldDescriptor*> filled_lists(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::erase_if(fields, [](const FieldDescriptor* field) { return !field->is_repeated(); });
  return fields;
}

/// Deals items onto pages that each start as a copy of `head`.
class PageFiller {
 public:
  PageFiller(const Message& head, std::size_t room)
      : head_(head),
        reflection_(*head.GetReflection()),
        room_(room - std::min(room, head.ByteSizeLong())) {
    start_page();
  }

  void add_list(Message& owner, const FieldDescriptor* list) {
    for (int i = 0; i < reflection_.FieldSize(owner, list); ++i) {
      if (list->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
        add_message(list, *reflection_.MutableRepeatedMessage(&owner, list, i));
      } else if (list->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
        const std::string text = reflection_.GetRepeatedString(owner, list, i);
        reflection_.AddString(page_for(text.size()), list, text);
      } else {
        reflection_.AddUInt64(page_for(0), list, reflection_.GetRepeatedUInt64(owner, list, i));
      }
    }
  }

  Pages take() { return std::move(pages_); }

 private:
  void add_message(const FieldDescriptor* list, Message& item) {
    const auto add = [&](Message& piece) {
      Message* added = reflection_.AddMessage(page_for(piece.ByteSizeLong()), list);
      piece.GetReflection()->Swap(added, &piece);
    };
    if (item.ByteSizeLong() + item_overhead <= room_) {
      add(item);
      return;
    }
    for (const auto& piece : split(item, room_ - std::min(room_, item_overhead))) {
      add(*piece);
    }
  }

  Message* page_for(std::size_t bytes) {
    if (used_ > 0 && used_ + bytes + item_overhead > room_) {
      start_page();
    }
    used_ += bytes + item_overhead;
    return pages_.back().get();
  }

  void start_page() {
    pages_.emplace_back(head_.New())->CopyFrom(head_);
    used_ = 0;
  }

  const Message& head_;
  const google::protobuf::Reflection& reflection_;
  std::size_t room_;
  std::size_t used_ = 0;
  Pages pages_;
};

std::string random_prefix() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}.", device(), device(), device());
}

}  // namespace

Pages split(Message& whole, std::size_t room) {
  const std::vector<const FieldDescriptor*> lists = filled_lists(whole);
  const std::unique_ptr<Message> owner(whole.New());
  whole.GetReflection()->SwapFields(&whole, owner.get(), lists);

  PageFiller filler(whole, room);
  for (const FieldDescriptor* list : lists) {
    filler.add_list(*owner, list);
  }
  return filler.take();
}

void link(const Pages& pages, const std::string& prefix) {
  for (std::size_t next = 1; next < pages.size(); ++next) {
    Message& page = *pages[next - 1];
    page.GetReflection()->SetString(&page, page.GetDescriptor()->FindFieldByName("next_page_token"),
                                    prefix + std::to_string(next));
  }
}

const Message& page_named(const Pages& pages, const std::string& token) {
  const std::size_t dot = token.rfind('.');
  const char* start = token.data() + (dot == std::string::npos ? 0 : dot + 1);
  const char* end = token.data() + token.size();
  std::size_t index = 0;
  if (std::from_chars(start, end, index).ptr != end || index == 0 || index >= pages.size()) {
    io::refuse("page_token", io::in_quotes(token) + " names no page of this reply");
  }
  return *pages[index];
}

std::shared_ptr<const Pages> PageShelf::keep(Pages pages) {
  Reply reply{.prefix = random_prefix(), .pages = nullptr, .used = Clock::now()};
  link(pages, reply.prefix);
  for (const auto& page : pages) {
    reply.bytes += page->SpaceUsedLong();
  }
  reply.pages = std::make_shared<const Pages>(std::move(pages));

  const std::scoped_lock lock(mutex_);
  bytes_ += reply.bytes;
  replies_.push_back(reply);
  while (bytes_ > capacity_ && replies_.size() > 1) {
    drop_oldest();
  }
  return reply.pages;
}

std::shared_ptr<const Pages> PageShelf::find(const std::string& token) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      replies_, [&](const Reply& reply) { return token.starts_with(reply.prefix); });
  if (found == replies_.end()) {
    throw CallError(Code::aborted,
                    "page_token: it is unknown or has expired; ask again from the first page");
  }
  found->used = Clock::now();
  replies_.splice(replies_.end(), replies_, found);
  return found->pages;
}

void PageShelf::drop_expired(Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  while (!replies_.empty() && now - replies_.front().used > lifetime) {
    drop_oldest();
  }
}

void PageShelf::drop_oldest() {
  bytes_ -= replies_.front().bytes;
  replies_.pop_front();
}

}  // namespace foretick::server
