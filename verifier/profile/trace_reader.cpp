#include <algorithm>
#include <bit>
#include <unordered_map>

#include "verifier/input/frames.h"
#include "verifier/profile/trace.h"
#include "verifier/profile/trace_events.h"

namespace att::verify {
namespace {

/// The keys of an event may come in any order, so it is gathered before it is judged.
struct RawEvent {
  std::string name;
  std::string category;
  std::string taskType;
  std::string label;  // What a metadata event says.
  std::string frame;  // The innermost of the user's.
  std::int64_t start = 0;
  std::int64_t duration = 0;
  std::uint64_t process = 0;  // A hash, like the next two.
  std::uint64_t thread = 0;
  std::uint64_t id = 0;
  double bytes = 0;
  double allocated = -1;
  double reserved = 0;
  char phase = 0;
  bool isOnDevice = false;

  void clear() {
    for (std::string* text : {&name, &category, &taskType, &label, &frame}) text->clear();
    start = duration = 0;
    process = thread = id = 0;
    bytes = reserved = 0;
    allocated = -1;
    phase = 0;
    isOnDevice = false;
  }
};

/// Paddle ends each name with its duration, as in "matmul[41.0 us]".
std::string_view withoutDuration(std::string_view name) {
  return name.ends_with("s]") ? name.substr(0, name.rfind('[')) : name;
}

/// Paddle gives one thread two lanes, "7(Python)" and "7(C++)".
std::string_view withoutLanguage(std::string_view thread) {
  return thread.ends_with(')') ? thread.substr(0, thread.find('(')) : thread;
}

/// A short key as a number to switch on; 0 for a longer one.
constexpr std::uint32_t packedKey(std::string_view key) {
  if (key.size() > 4) return 0;
  std::uint32_t packed = 0;
  for (const char c : key) packed = packed << 8U | static_cast<unsigned char>(c);
  return packed;
}

class TraceReader {
 public:
  explicit TraceReader(const fs::path& path) : json_(openTrace(path)) {}

  Trace run() && {
    forEachEvent(json_, [&] { readEvent(); }, [&](std::string_view) { json_.skip(); });
    if (!hasEvents_)
      json_.failAsForeign(say("it holds no trace events", "其中没有任何 trace 事件"));
    return std::move(trace_);
  }

 private:
  void readMember(std::string_view key) {
    switch (packedKey(key)) {
      case packedKey("ph"): {
        const std::string_view phase = json_.text();
        event_.phase = phase.empty() ? '\0' : phase.front();
        return;
      }
      case packedKey("ts"):
        event_.start = nanosecondsOf(json_.text());
        return;
      case packedKey("dur"):
        event_.duration = nanosecondsOf(json_.text());
        return;
      case packedKey("name"):
        event_.name.append(json_.text());
        return;
      case packedKey("cat"):
        event_.category.append(json_.text());
        return;
      case packedKey("pid"):
        event_.process = hashOf(json_.text());
        return;
      case packedKey("tid"):
        event_.thread = hashOf(withoutLanguage(json_.text()));
        return;
      case packedKey("id"):
        event_.id = hashOf(json_.text());
        return;
      case packedKey("args"):
        return json_.members([&](std::string_view argument) { readArgument(argument); });
      default:
        return json_.skip();
    }
  }

  // Most of the time goes here, and a fifth of it went into calls of small functions.
#ifdef __GNUC__
  [[gnu::flatten]]
#endif
  void readEvent() {
    event_.clear();
    json_.members([&](std::string_view key) { readMember(key); });
    hasEvents_ |= event_.phase != 0;
    if (event_.phase == 'X') {
      addSpan();
    } else if (event_.phase == 's' || event_.phase == 'f') {
      addFlow();
    } else if (event_.name == std::string_view("[memory]")) {
      addMemory();
    } else if (event_.name == "process_name") {
      trace_.processNames[event_.process] = event_.label;
    }
  }

  void readArgument(std::string_view key) {
    if (key == "Task Type") {
      event_.taskType.append(json_.text());
    } else if (key == "name") {
      event_.label = json_.text();
    } else if (key == "Bytes" || key == "increase_bytes") {
      event_.bytes = json_.number().value_or(0);
    } else if (key == "Total Allocated" || key == "current_allocated") {
      event_.allocated = json_.number().value_or(-1);
    } else if (key == "Total Reserved" || key == "current_reserved") {
      event_.reserved = json_.number().value_or(0);
    } else if (key == "Device Id") {
      event_.isOnDevice = !json_.text().starts_with('-');
    } else if (key == "place") {
      event_.isOnDevice = !hasSubstring(json_.text(), "cpu");
    } else if (key == "type") {
      if (json_.text() == kMindSporeOnHost) event_.category = kMindSporeOnHost;
    } else if (key == "Call stack") {
      readStack(json_.text());
    } else {
      json_.skip();
    }
  }

  void readStack(std::string_view stack) {
    const auto [entry, isNew] = framesOfStacks_.try_emplace(hashOf(stack));
    for (const std::string_view frame :
         isNew ? split(stack, ';') : std::vector<std::string_view>()) {
      if (entry->second.empty() && !lineOfTraceFrame(frame).empty()) entry->second = frame;
    }
    event_.frame = entry->second;
  }

  Lane& lane() {
    const std::uint64_t key = std::rotl(event_.process, 1) ^ event_.thread;
    if (lastLane_ != nullptr && key == lastLaneKey_) return *lastLane_;
    Lane*& found = lanes_[key];
    if (found == nullptr) found = &trace_.lanes.emplace_back(Lane{event_.process});
    lastLaneKey_ = key;
    lastLane_ = found;
    return *found;
  }

  std::uint32_t nameOf(std::string_view category, std::string_view name,
                       std::string_view taskType) {
    const std::uint64_t seed = hashOf(category, taskType.empty() ? 0 : hashOf(taskType));
    const auto [entry, isNew] = names_.try_emplace(hashOf(name, seed), 0);
    if (!isNew) return entry->second;
    EventName known = classifyEvent(category, name, taskType);
    trace_.isFromTorch |= name.starts_with("aten::");
    if (known.activity == Activity::Ignored) return 0;
    entry->second = static_cast<std::uint32_t>(trace_.names.size());
    trace_.names.push_back(std::move(known));
    return entry->second;
  }

  void addSpan() {
    if (event_.name.starts_with("<built-in")) return;  // Each has an address in its name.
    const Span span{event_.start, static_cast<float>(std::max<std::int64_t>(event_.duration, 0)),
                    nameOf(event_.category, withoutDuration(event_.name), event_.taskType)};
    switch (trace_.names[span.name].activity) {
      case Activity::Ignored:
        return;
      case Activity::Operator:
      case Activity::HostSpan:
        if (!event_.frame.empty())
          lane().lines.push_back(
              {span.start, span.duration, nameOf("python_function", event_.frame, "")});
        return lane().operators.push_back(span);
      case Activity::SourceLine:
        return lane().lines.push_back(span);
      case Activity::Kernel:
      case Activity::SlowCoreKernel:
      case Activity::Copy:
        return lane().kernels.push_back(span);
      default:
        return lane().others.push_back(span);
    }
  }

  void addFlow() {
    const bool starts = event_.phase == 's';
    if (event_.category == std::string_view("fwdbwd")) {
      (starts ? lane().forwards : lane().backwards).push_back({event_.start, event_.id});
    } else if (isOneOf(event_.category,
                       {"ac2g", "async_npu", "async", "async_gpu", "async_cpu_to_gpu"})) {
      (starts ? lane().launches : lane().arrivals).push_back({event_.start, event_.id});
    }
  }

  void addMemory() {
    MemoryUse& memory = event_.isOnDevice ? trace_.deviceMemory : trace_.hostMemory;
    // Old traces give only the change.
    memory.balance = event_.allocated >= 0 ? event_.allocated : memory.balance + event_.bytes;
    memory.peakAllocated = std::max(memory.peakAllocated, memory.balance);
    memory.peakReserved = std::max(memory.peakReserved, event_.reserved);
    if (event_.bytes > 0) memory.allocations.push_back({event_.start, event_.bytes});
  }

  JsonReader json_;
  Trace trace_;
  RawEvent event_;
  // By hashes of 64 bits, which spare each event a copy of its name.
  std::unordered_map<std::uint64_t, std::uint32_t> names_;
  std::unordered_map<std::uint64_t, Lane*> lanes_;
  std::unordered_map<std::uint64_t, std::string> framesOfStacks_;
  Lane* lastLane_ = nullptr;
  std::uint64_t lastLaneKey_ = 0;
  bool hasEvents_ = false;
};

}  // namespace

Trace readTrace(const fs::path& path) { return TraceReader(path).run(); }

}  // namespace att::verify
