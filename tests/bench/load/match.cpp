#include "load/match.hpp"

#include "convert/entity.hpp"
#include "convert/settings.hpp"
#include "workloads/workloads.hpp"

namespace foretick::bench {
namespace {

/// The entities that inputs steer, in turn.
constexpr std::uint64_t players = 8;

v1::CreateWorldRequest gas_world(int index) {
  workloads::Workload gas = workloads::gas(match_entities, static_cast<std::uint64_t>(index) + 1);
  gas.settings.tick_rate = match_tick_rate;

  v1::CreateWorldRequest request;
  request.set_world(match_name(index));
  request.mutable_window()->set_future_ms(match_future_ms);
  *request.mutable_scene()->mutable_settings() = io::detail::to_message(gas.settings);
  for (const EntitySpec& entity : gas.entities) {
    *request.mutable_scene()->add_entities() = io::detail::to_message(entity);
  }
  return request;
}

}  // namespace

std::string match_name(int index) { return "match-" + std::to_string(index); }

v1::WatchRequest watch_request(int index, int rate) {
  v1::WatchRequest request;
  request.set_world(match_name(index));
  request.set_max_rate(rate);
  return request;
}

Match::Match(const std::string& address, int index, Traffic& traffic)
    : connection_(address),
      traffic_(traffic),
      random_(static_cast<std::uint64_t>(index) + 1000),
      timer_(traffic.input_to_update),
      watch_(watch_request(index, match_watch_rate)) {
  connection_.ask<v1::CreateWorldResponse>(gas_world(index));
  input_.set_world(match_name(index));
  input_.add_commands()->set_source(1);

  on_inputs_open_ = [this](bool succeeded) {
    inputs_->Read(&receipt_, &on_receipt_);
    on_written_(succeeded);
  };
  on_written_ = [this](bool succeeded) {
    is_writing_ = !succeeded;
    write_next_input();
  };
  on_receipt_ = [this](bool succeeded) {
    count(traffic_.receipts, succeeded && receipt_.receipts_size() == 1);
    if (succeeded) {
      timer_.note_receipt(receipt_.receipts().empty() ? 0 : receipt_.receipts(0).tick());
      inputs_->Read(&receipt_, &on_receipt_);
    }
  };

  on_watch_open_ = [this](bool) { updates_->WriteLast(watch_, {}, &on_watch_asked_); };
  on_watch_asked_ = [this](bool) { updates_->Read(&update_, &on_update_); };
  on_update_ = [this](bool succeeded) {
    count(traffic_.updates, succeeded && update_.entities_size() == match_entities);
    if (succeeded) {
      timer_.note_update(update_.tick());
      updates_->Read(&update_, &on_update_);
    }
  };
}

void Match::start(grpc::CompletionQueue& queue) {
  v1::RunRequest run;
  run.set_world(input_.world());
  connection_.ask<v1::RunResponse>(run);

  inputs_ = connection_.stream("SubmitStream", input_context_, queue);
  inputs_->StartCall(&on_inputs_open_);
  updates_ = connection_.stream("Watch", watch_context_, queue);
  updates_->StartCall(&on_watch_open_);
}

void Match::send_input(Instant due) {
  timer_.note_input(due);
  ++inputs_owed_;
  write_next_input();
}

void Match::cancel() {
  input_context_.TryCancel();
  watch_context_.TryCancel();
}

void Match::write_next_input() {
  if (is_writing_ || inputs_owed_ == 0) {
    return;
  }

  // Each input is a new heading, so the whole of the kept future has to be repaired.
  v1::Command& command = *input_.mutable_commands(0);
  const Vec2 velocity = random_.velocity(3);
  command.set_sequence(command.sequence() + 1);
  command.mutable_set_velocity()->set_id(1 + command.sequence() % players);
  command.mutable_set_velocity()->mutable_velocity()->set_x(velocity.x);
  command.mutable_set_velocity()->mutable_velocity()->set_y(velocity.y);

  --inputs_owed_;
  is_writing_ = true;
  inputs_->Write(input_, &on_written_);
}

void Match::count(std::atomic<std::uint64_t>& counter, bool is_sound) {
  ++(is_sound ? counter : traffic_.faults);
}

}  // namespace foretick::bench
