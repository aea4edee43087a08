#include "transport/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>

#include "transport/codes.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::array protocol_names{"grpc", "connect", "websocket"};
constexpr std::array refusal_names{"token", "host", "origin",   "connections",
                                   "calls", "slow", "malformed"};

std::vector<Sample> process_samples() {
  std::vector<Sample> samples{{"process_cpu_seconds_total", "Processor time used.",
                               static_cast<double>(std::clock()) / CLOCKS_PER_SEC}};
  long pages = 0;
  long resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages) {
    samples.emplace_back("process_resident_memory_bytes", "Memory in use.",
                         resident_pages * sysconf(_SC_PAGESIZE));
  }
  return samples;
}

prometheus::MetricFamily family_of(const Sample& sample) {
  prometheus::ClientMetric metric;
  metric.counter.value = sample.value;
  metric.gauge.value = sample.value;
  const bool counts = sample.name.ends_with("_total");
  return {sample.name,
          sample.help,
          counts ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge,
          {metric}};
}

}  // namespace

struct Metrics::Families {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& calls = prometheus::BuildCounter()
                                                       .Name("foretick_calls_total")
                                                       .Help("Calls that have ended.")
                                                       .Register(registry);
  prometheus::Family<prometheus::Histogram>& times = prometheus::BuildHistogram()
                                                         .Name("foretick_call_seconds")
                                                         .Help("How long unary calls took.")
                                                         .Register(registry);
  prometheus::Family<prometheus::Counter>& refusals =
      prometheus::BuildCounter()
          .Name("foretick_refusals_total")
          .Help("Connections and requests that were turned away or cut off.")
          .Register(registry);
  prometheus::Histogram::BucketBoundaries seconds{1e-4,  2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01,
                                                  0.025, 0.05,   0.1,  0.25, 1,      5,    30};
};

Metrics::Metrics() : families_(std::make_unique<Families>()), samplers_{process_samples} {
  for (const char* reason : refusal_names) {
    families_->refusals.Add({{"reason", reason}});
  }
}

Metrics::~Metrics() = default;

void Metrics::add_sampler(Sampler sampler) { samplers_.push_back(std::move(sampler)); }

void Metrics::count_call(Protocol protocol, const std::string& method, Code code) {
  const prometheus::Labels labels{
      {"protocol", name_of(protocol)}, {"method", method}, {"code", std::string(name_of(code))}};
  families_->calls.Add(labels).Increment();
}

void Metrics::time_call(const std::string& method, std::chrono::duration<double> time) {
  families_->times.Add({{"method", method}}, families_->seconds).Observe(time.count());
}

void Metrics::count_refusal(Refusal refusal) {
  const char* const reason = refusal_names.at(static_cast<std::size_t>(refusal));
  families_->refusals.Add({{"reason", reason}}).Increment();
}

std::string Metrics::text() const {
  std::vector<prometheus::MetricFamily> all = families_->registry.Collect();
  for (const Sampler& sampler : samplers_) {
    for (const Sample& sample : sampler()) {
      all.push_back(family_of(sample));
    }
  }
  return prometheus::TextSerializer().Serialize(all);
}

std::string name_of(Protocol protocol) {
  return protocol_names.at(static_cast<std::size_t>(protocol));
}

}  // namespace foretick::server::transport
