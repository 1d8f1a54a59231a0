// A libcuda.so.1 that computes on the CPU. The signatures and error codes are those of cuda.h, and the order of the
// GPUs and the reading of CUDA_VISIBLE_DEVICES follow the CUDA Programming Guide's table of environment variables.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "host.h"

enum { SUCCESS = 0, OUT_OF_MEMORY = 2, DEVICE_UNAVAILABLE = 46, NO_DEVICE = 100 };
enum { COMPUTE_MODE = 20, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76, MODE_PROHIBITED = 2, MODE_EXCLUSIVE = 3 };
enum { CONTEXT_MIB = 300 };

static const Gpu *offered[16], *current;
static int count, exclusive_lock = -1;

static int fastest_first(const void *left, const void *right) {
  const Gpu *one = *(const Gpu **)left, *other = *(const Gpu **)right;
  return one->major != other->major ? other->major - one->major : (int)one->number - (int)other->number;
}

int cuInit(unsigned flags) {
  const Gpu *all[16];
  for (int i = 0; i < GPU_COUNT; i++) all[i] = &GPUS[i];
  const char *order = getenv("CUDA_DEVICE_ORDER"), *visible = getenv("CUDA_VISIBLE_DEVICES");
  if (!order || strcmp(order, "PCI_BUS_ID")) qsort(all, GPU_COUNT, sizeof *all, fastest_first);
  count = 0;
  while (!visible && count < GPU_COUNT) offered[count] = all[count], count++;
  for (char *end; visible && *visible; visible = end + (*end == ',')) {
    long index = strtol(visible, &end, 10);
    if (!strncmp(visible, "GPU-", 4) || !strncmp(visible, "MIG-", 4)) {
      unsigned number = strtol(visible + 4, NULL, 16) / 16;
      for (index = 0; index < GPU_COUNT && all[index]->number != number;) index++;
      end = (char *)visible + strcspn(visible, ",");
    }
    if (end == visible || index < 0 || index >= GPU_COUNT) break;
    offered[count++] = all[index];
  }
  return count ? SUCCESS : NO_DEVICE;
}

int cuGetErrorName(int code, const char **name) {
  *name = code == OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
        : code == DEVICE_UNAVAILABLE ? "CUDA_ERROR_DEVICE_UNAVAILABLE" : "CUDA_ERROR_NO_DEVICE";
  return SUCCESS;
}

int cuDeviceGetCount(int *found) { return *found = count, SUCCESS; }
int cuDeviceGet(int *device, int index) { return *device = index, SUCCESS; }
int cuDeviceGetName(char *text, int size, int device) { return snprintf(text, size, "%s", offered[device]->name), SUCCESS; }
int cuDeviceGetUuid(char *uuid, int device) { return memset(uuid, 0, 16), uuid[3] = offered[device]->number * 16, SUCCESS; }

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  const Gpu *gpu = offered[device];
  *value = attribute == COMPUTE_MODE ? gpu->mode : attribute == CAPABILITY_MAJOR ? gpu->major : gpu->minor;
  return SUCCESS;
}

int cuCtxCreate_v2(void **context, unsigned flags, int device) {
  current = offered[device];
  if (current->mode == MODE_PROHIBITED) return DEVICE_UNAVAILABLE;
  if (current->free < CONTEXT_MIB) return OUT_OF_MEMORY;
  if (current->mode != MODE_EXCLUSIVE) return SUCCESS;
  char path[4096];
  snprintf(path, sizeof path, "%s/owner-of-%u", FOLDER, current->number);
  exclusive_lock = open(path, O_CREAT | O_RDONLY | O_CLOEXEC, 0644);
  return flock(exclusive_lock, LOCK_EX | LOCK_NB) ? DEVICE_UNAVAILABLE : SUCCESS;
}

int cuCtxDestroy_v2(void *context) { return close(exclusive_lock), exclusive_lock = -1, SUCCESS; }
int cuCtxSynchronize(void) { return SUCCESS; }

int cuMemGetInfo_v2(size_t *free, size_t *total) {
  return *free = (size_t)(current->free - CONTEXT_MIB) << 20, *total = (size_t)current->memory << 20, SUCCESS;
}

int cuModuleLoadData(void **module, const char *ptx) { return SUCCESS; }
int cuModuleGetFunction(void **function, void *module, const char *name) { return SUCCESS; }
int cuMemAlloc_v2(void **there, size_t size) { return *there = malloc(size), SUCCESS; }
int cuMemcpyHtoD_v2(void *there, void *here, size_t size) { return memcpy(there, here, size), SUCCESS; }
int cuMemcpyDtoH_v2(void *here, void *there, size_t size) { return memcpy(here, there, size), SUCCESS; }

// It reads no PTX, and does what the driver's check expects of its kernel. tests/gpu runs the real one.
int cuLaunchKernel(void *function, unsigned gx, unsigned gy, unsigned gz, unsigned threads, unsigned by, unsigned bz,
                   unsigned shared, void *stream, float ***arguments, void **extra) {
  float *values = *arguments[0];
  for (unsigned i = 0; i < threads; i++) values[i] = values[i] * values[i] + i + current->miscalculates;
  return SUCCESS;
}
