// The heap of the made-up machine, as process.memoryUsage gives it.
const { heapTotal, heapUsed, external } = /** @type {any} */ (require('process')).memoryUsage()
const limit = 2 ** 32

module.exports = {
  getHeapStatistics: () => ({
    total_heap_size: heapTotal,
    total_heap_size_executable: 0,
    total_physical_size: heapTotal,
    total_available_size: limit - heapUsed,
    used_heap_size: heapUsed,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 1,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: external,
  }),
  getHeapSpaceStatistics: () => [
    {
      space_name: 'old_space',
      space_size: heapTotal,
      space_used_size: heapUsed,
      space_available_size: heapTotal - heapUsed,
      physical_space_size: heapTotal,
    },
  ],
  startupSnapshot: { isBuildingSnapshot: () => false },
}
