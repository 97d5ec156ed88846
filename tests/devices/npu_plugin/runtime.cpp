// A custom device named "npu" for Paddle's CPU build: two cards whose memory is the host's.
// It has no kernels, so operators take Paddle's own fallback and their results are copied back.

#include <paddle/phi/backends/device_ext.h>

#include <cstdlib>
#include <cstring>
#include <numeric>

namespace {

constexpr std::size_t kCards = 2;
constexpr std::size_t kMemory = std::size_t{1} << 30;
constexpr std::size_t kSmallestChunk = 512;

thread_local int currentCard = 0;

// Work is synchronous, so there is nothing to start, record or wait for.
constexpr auto kSucceed = [](auto...) { return C_SUCCESS; };

template <typename Handle>
C_Status createHandle(C_Device, Handle* handle) {
  static char token = 0;  // Paddle takes a null handle for a missing one.
  *handle = reinterpret_cast<Handle>(&token);
  return C_SUCCESS;
}

C_Status allocate(C_Device, void** memory, std::size_t size) {
  *memory = std::malloc(size);
  return *memory != nullptr ? C_SUCCESS : C_FAILED;
}

C_Status release(C_Device, void* memory, std::size_t) {
  std::free(memory);
  return C_SUCCESS;
}

C_Status copy(C_Device, void* to, const void* from, std::size_t size) {
  std::memmove(to, from, size);
  return C_SUCCESS;
}

std::size_t visibleCards() {
  const char* visible = std::getenv("ASCEND_RT_VISIBLE_DEVICES");
  return visible != nullptr && std::strchr(visible, ',') == nullptr ? 1 : kCards;
}

void describeCards(C_DeviceInterface& npu) {
  npu.get_device_count = [](std::size_t* count) {
    *count = visibleCards();
    return C_SUCCESS;
  };
  npu.get_device_list = [](std::size_t* cards) {
    std::iota(cards, cards + visibleCards(), 0);
    return C_SUCCESS;
  };
  npu.set_device = [](C_Device card) {
    currentCard = card->id;
    return C_SUCCESS;
  };
  npu.get_device = [](C_Device card) {
    card->id = currentCard;
    return C_SUCCESS;
  };
}

void describeStreams(C_DeviceInterface& npu) {
  npu.create_stream = createHandle<C_Stream>;
  npu.create_event = createHandle<C_Event>;
  npu.destroy_stream = kSucceed;
  npu.destroy_event = kSucceed;
  npu.query_stream = kSucceed;
  npu.query_event = kSucceed;
  npu.record_event = kSucceed;
  npu.synchronize_device = kSucceed;
  npu.synchronize_stream = kSucceed;
  npu.synchronize_event = kSucceed;
  npu.stream_wait_event = kSucceed;
}

void describeMemory(C_DeviceInterface& npu) {
  npu.device_memory_allocate = npu.host_memory_allocate = allocate;
  npu.device_memory_deallocate = npu.host_memory_deallocate = release;
  npu.memory_copy_h2d = npu.memory_copy_d2h = npu.memory_copy_d2d = copy;
  npu.device_memory_stats = [](C_Device, std::size_t* total, std::size_t* unused) {
    *total = *unused = kMemory;
    return C_SUCCESS;
  };
  npu.device_min_chunk_size = [](C_Device, std::size_t* size) {
    *size = kSmallestChunk;
    return C_SUCCESS;
  };
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Paddle looks this name up.
void InitPlugin(CustomRuntimeParams* params) {
  PADDLE_CUSTOM_RUNTIME_CHECK_VERSION(params);
  static char type[] = "npu";
  params->device_type = params->sub_device_type = type;
  C_DeviceInterface& npu = *params->interface;
  npu = {.size = sizeof(C_DeviceInterface)};
  describeCards(npu);
  describeStreams(npu);
  describeMemory(npu);
}
