#include "json/message_builder.hpp"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <algorithm>
#include <utility>

#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

constexpr std::size_t coordinate_count = 2;

bool is_vector(const Descriptor& type) { return type.full_name() == "foretick.v1.Vec2"; }

// A message that only wraps a list may be written as that list.
bool wraps_list(const Descriptor& type) {
  return type.field_count() == 1 && type.field(0)->is_repeated() && !type.field(0)->is_map();
}

const FieldDescriptor& find_field(const Descriptor& type, const std::string& key) {
  if (const FieldDescriptor* field = type.FindFieldByName(key)) {
    return *field;
  }
  if (const FieldDescriptor* field = type.FindFieldByCamelcaseName(key)) {
    return *field;
  }

  std::vector<std::string> known;
  known.reserve(static_cast<std::size_t>(type.field_count()));
  for (int index = 0; index < type.field_count(); ++index) {
    known.push_back(type.field(index)->name());
  }
  refuse("", "unknown key " + in_quotes(key) + "; " + suggestion(key, known));
}

std::string form_of(const Descriptor& type) {
  if (is_vector(type)) {
    return "a vector, [x, y]";
  }
  if (wraps_list(type)) {
    return "a list, [...]";
  }
  return type.field_count() == 0
             ? "an empty object, {}"
             : "an object, such as {" + in_quotes(type.field(0)->name()) + ": ...}";
}

}  // namespace

void MessageBuilder::begin_object() {
  if (scopes_.empty()) {
    open({.form = Form::object, .message = root_});
    return;
  }

  const Scope& scope = begin_value();
  if (scope.field->is_map()) {
    open({.form = Form::map, .map_owner = scope.message, .map_field = scope.field});
  } else if (expects_message()) {
    open({.form = Form::object, .message = &next_message()});
  } else {
    refuse_form("an object");
  }
}

void MessageBuilder::begin_list() {
  if (scopes_.empty()) {
    open_list_of(*root_);
    return;
  }

  const Scope& scope = begin_value();
  if (expects_whole_repeated_field() && !scope.field->is_map()) {
    open({.form = Form::list, .message = scope.message, .field = scope.field});
  } else if (expects_message()) {
    open_list_of(next_message());
  } else {
    refuse_form("a list");
  }
}

void MessageBuilder::end() {
  const Scope& scope = scopes_.back();
  if (scope.form == Form::pair && scope.values < coordinate_count) {
    refuse("", "must hold two numbers, [x, y], not " + std::to_string(scope.values));
  }

  scopes_.pop_back();
  if (!scopes_.empty()) {
    end_value();
  }
}

void MessageBuilder::key(const std::string& key) {
  if (scopes_.back().form == Form::map) {
    add_map_entry(key);
  } else {
    select_field(key);
  }
  scopes_.back().in_value = true;
}

void MessageBuilder::scalar(const Scalar& value) {
  if (scopes_.empty()) {
    refuse_form(describe(value));
  }

  const Scope& scope = begin_value();
  if (expects_whole_repeated_field() || expects_message()) {
    refuse_form(describe(value));
  }
  store_scalar(*scope.message, *scope.field, value);
  end_value();
}

void MessageBuilder::null() {
  if (scopes_.empty()) {
    refuse_form("null");
  }
  if (scopes_.back().form != Form::object) {
    begin_value();
    refuse_form("null");
  }
  end_value();
}

std::string MessageBuilder::path() const {
  std::string path;
  for (const Scope& scope : scopes_) {
    if (!scope.in_value) {
      break;
    }
    if (scope.form == Form::list || scope.form == Form::pair) {
      path = indexed(path, scope.values);
    } else {
      path += path.empty() ? "" : ".";
      path += scope.form == Form::map ? shortened(scope.map_key) : scope.field->name();
    }
  }
  return path;
}

void MessageBuilder::select_field(const std::string& key) {
  Scope& scope = scopes_.back();
  scope.field = &find_field(*scope.message->GetDescriptor(), key);
  if (std::ranges::find(scope.given, scope.field) != scope.given.end()) {
    refuse("", "repeated key " + in_quotes(key));
  }
  scope.given.push_back(scope.field);
}

void MessageBuilder::add_map_entry(const std::string& key) {
  Scope& scope = scopes_.back();
  if (!scope.map_keys.insert(key).second) {
    refuse("", "repeated key " + in_quotes(key));
  }

  const Descriptor& entry = *scope.map_field->message_type();
  scope.map_key = key;
  scope.message = scope.map_owner->GetReflection()->AddMessage(scope.map_owner, scope.map_field);
  scope.field = entry.map_value();
  store_scalar(*scope.message, *entry.map_key(), std::string_view(key));
}

MessageBuilder::Scope& MessageBuilder::begin_value() {
  Scope& scope = scopes_.back();
  if (scope.values == max_items_) {
    scope.in_value = false;
    refuse_excess(max_items_, "items, which is max_entities");
  }
  if (scope.form == Form::pair) {
    if (scope.values == coordinate_count) {
      refuse("", "must hold two numbers, [x, y], not more");
    }
    scope.field = scope.message->GetDescriptor()->field(static_cast<int>(scope.values));
  }

  if (const auto* choice = scope.field->real_containing_oneof()) {
    const auto* reflection = scope.message->GetReflection();
    if (const Field* other = reflection->GetOneofFieldDescriptor(*scope.message, choice)) {
      scope.in_value = false;
      refuse("", "holds both " + in_quotes(other->name()) + " and " +
                     in_quotes(scope.field->name()) + "; it takes only one");
    }
  }

  scope.in_value = true;
  return scope;
}

void MessageBuilder::end_value() {
  ++scopes_.back().values;
  scopes_.back().in_value = false;
}

void MessageBuilder::open(Scope scope) {
  if (scopes_.size() == max_depth) {
    refuse("", "is nested more than " + std::to_string(max_depth) + " levels deep");
  }
  scopes_.push_back(std::move(scope));
}

void MessageBuilder::open_list_of(Message& message) {
  const Descriptor& type = *message.GetDescriptor();
  if (is_vector(type)) {
    open({.form = Form::pair, .message = &message});
  } else if (wraps_list(type)) {
    open({.form = Form::list, .message = &message, .field = type.field(0)});
  } else {
    refuse_form("a list");
  }
}

MessageBuilder::Message& MessageBuilder::next_message() {
  const Scope& scope = scopes_.back();
  const auto* reflection = scope.message->GetReflection();
  return scope.field->is_repeated() ? *reflection->AddMessage(scope.message, scope.field)
                                    : *reflection->MutableMessage(scope.message, scope.field);
}

bool MessageBuilder::expects_whole_repeated_field() const {
  return scopes_.back().field->is_repeated() && scopes_.back().form != Form::list;
}

bool MessageBuilder::expects_message() const {
  return scopes_.back().field->message_type() != nullptr && !expects_whole_repeated_field();
}

void MessageBuilder::refuse_form(const std::string& found) const {
  std::string wanted = "a single value";
  if (scopes_.empty()) {
    wanted = form_of(*root_->GetDescriptor());
  } else if (expects_whole_repeated_field()) {
    wanted = scopes_.back().field->is_map() ? "an object, {...}" : "a list, [...]";
  } else if (expects_message()) {
    wanted = form_of(*scopes_.back().field->message_type());
  }
  refuse("", "must be " + wanted + ", not " + found);
}

}  // namespace foretick::io::detail
