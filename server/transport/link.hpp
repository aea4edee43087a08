#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string>

#include "transport/channel.hpp"
#include "transport/gateway.hpp"

namespace foretick::server::transport {

/// A caller's connection to the HTTP port: what it has sent, what waits for it, and how long each
/// may take. It belongs to the loop, which calls each function later, and lives while it waits.
class Link : public std::enable_shared_from_this<Link> {
 public:
  enum class Wait { more_came, ended, timed_out };

  /// `peer` is for the log. Of the limits, only the timeouts count.
  Link(Gateway& gateway, std::unique_ptr<Channel> channel, std::string peer,
       const TransportLimits& limits);

  [[nodiscard]] Gateway& gateway() const { return gateway_; }
  [[nodiscard]] const std::string& peer() const { return peer_; }
  [[nodiscard]] const TransportLimits& limits() const { return limits_; }

  /// What has been received. Its reader erases what it has used.
  [[nodiscard]] std::string& input() { return input_; }

  /// Waits for more than there is. `stop_awaiting` drops `then` without a call.
  void await_input(Instant deadline, std::function<void(Wait)> then);
  void stop_awaiting();

  /// `notice` is called once the caller has closed, or only its sending half. Null is for none.
  void watch_for_hangup(std::function<void()> notice);

  /// Queues bytes. `then` is told whether they left. A caller that takes none for the idle timeout,
  /// or until the send deadline, is cut off.
  void send(std::string bytes, std::function<void(bool)> then = {});
  void set_send_deadline(Instant deadline) { send_deadline_ = deadline; }

  /// `wind_down` asks whoever speaks on it to end soon, by the function that was last given.
  void on_wind_down(std::function<void()> end) { wind_down_ = std::move(end); }
  void wind_down();

  /// Ends it once all has been sent, or at once.
  void finish();
  void close();

  /// Counts and logs that the caller is cut off for this.
  void note_slowness();

 private:
  struct Outgoing {
    std::string bytes;
    std::function<void(bool)> then;
    std::size_t sent = 0;
  };

  void receive_if_wanted();
  void take_received(std::size_t size);
  void end_wait(Wait outcome);
  void note_end();
  void report_hangup();
  void send_first();
  void note_sent(std::size_t size);
  void give_up_sending();
  void finish_channel();

  Gateway& gateway_;
  std::unique_ptr<Channel> channel_;
  std::string peer_;
  TransportLimits limits_;
  std::function<void()> wind_down_;

  std::array<char, 16384> block_;  // As large as a TLS record.
  std::string input_;
  bool is_receiving_ = false;
  bool has_ended_ = false;
  std::function<void(Wait)> awaiting_;
  Alarm input_alarm_;
  std::function<void()> hangup_notice_;
  Alarm hangup_alarm_;

  std::deque<Outgoing> outgoing_;
  Instant send_deadline_ = never;
  Alarm send_alarm_;
  bool is_finishing_ = false;
};

}  // namespace foretick::server::transport
