#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "analyzer/source/disk.h"
#include "report/comparison.h"

// A trace with only what a summary needs, at sixteen bytes for each event that is kept.

namespace att::verify {

enum class Activity : std::uint8_t {
  Ignored,
  Operator,
  HostSpan,  // An operator or a user's label: only PyTorch's names tell which.
  SourceLine,
  Step,
  Loader,
  Optimiser,
  Compile,
  HostCollective,
  Kernel,
  SlowCoreKernel,  // On the AI CPU.
  Copy,
  DeviceCollective,
  Computing,  // Ascend's own account of the time, like the next.
  UncoveredCommunication,
};

struct EventName {
  std::string text;
  SourceLine place;
  Activity activity = Activity::Ignored;
};

/// Times are in nanoseconds.
struct Span {
  std::int64_t start = 0;
  float duration = 0;
  std::uint32_t name = 0;

  [[nodiscard]] std::int64_t end() const { return start + static_cast<std::int64_t>(duration); }
};

/// One end of an arrow between two events.
struct FlowEnd {
  std::int64_t time = 0;
  std::uint64_t id = 0;
};

struct Allocation {
  std::int64_t time = 0;
  double bytes = 0;
};

/// One thread or stream. Deques, since a vector doubles its memory as it grows.
struct Lane {
  std::uint64_t process = 0;  // The hash of its id.
  std::deque<Span> operators;
  std::deque<Span> lines;
  std::deque<Span> kernels;
  std::deque<Span> others;
  std::deque<FlowEnd> launches;
  std::deque<FlowEnd> arrivals;
  std::deque<FlowEnd> forwards;
  std::deque<FlowEnd> backwards;
};

struct MemoryUse {
  std::deque<Allocation> allocations;
  double peakAllocated = 0;
  double peakReserved = 0;
  double balance = 0;
};

struct Trace {
  std::vector<EventName> names{{}};  // Number 0 is no name.
  std::deque<Lane> lanes;
  std::map<std::uint64_t, std::string> processNames;
  MemoryUse hostMemory;
  MemoryUse deviceMemory;
  bool isFromTorch = false;
};

/// Throws Failure for a file that is cut short or is no trace.
Trace readTrace(const fs::path& path);

/// What MindSpore gives as the `type` of an operator that ran on the CPU. It serves as a category.
inline constexpr std::string_view kMindSporeOnHost = "HostCpuOps";

/// What an event is. `taskType` is an argument of Ascend's kernels.
EventName classifyEvent(std::string_view category, std::string_view name,
                        std::string_view taskType);

/// "allreduce" for `ncclKernel_AllReduce_RING`, `hcom_allReduce__1_0` and `gloo:all_reduce`.
std::string collectiveKind(std::string_view name);

}  // namespace att::verify
