// A libnvidia-ml.so.1 for NVIDIA's real nvidia-smi. The signatures and error codes are those of nvml.h; the slot in
// the private table is the one that NVIDIA's own mock (github.com/NVIDIA/k8s-test-infra) names.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

enum { SUCCESS = 0, INVALID_ARGUMENT = 2, NOT_SUPPORTED = 3, NOT_FOUND = 6, GPU_IS_LOST = 15 };
enum { HANDLE_BY_INDEX_SLOT = 81, PROCESSES_SLOT = 213, SLOTS = 512 };

typedef struct { const Gpu *gpu; int instance; } Handle;  // instance: 0 for the GPU itself, else from 1
typedef struct { char old_address[16]; unsigned domain, bus, device, id, subsystem; char address[32]; } PciInfo;
typedef struct { unsigned long long total, free, used; } Memory;
typedef struct { unsigned version; unsigned long long total, reserved, free, used; } Memory2;

static Handle handles[16][8];

static int handle_of(const Gpu *gpu, int instance, Handle **found) {
  *found = &handles[gpu - GPUS][instance];
  **found = (Handle){gpu, instance};
  return SUCCESS;
}

int nvmlInitWithFlags(unsigned flags) { return INIT_ERROR; }
int nvmlInit_v2(void) { return INIT_ERROR; }
int nvmlShutdown(void) { return SUCCESS; }
int nvmlSystemGetDriverVersion(char *text, unsigned size) { return snprintf(text, size, "%s", DRIVER), SUCCESS; }
int nvmlDeviceGetCount_v2(unsigned *count) { return *count = GPU_COUNT, SUCCESS; }

const char *nvmlErrorString(int code) {
  switch (code) {
    case 4: return "Insufficient Permissions";
    case 9: return "Driver Not Loaded";
    case GPU_IS_LOST: return "GPU is lost";
    case 16: return "GPU requires reset";
    case 17: return "GPU access blocked by the operating system";
    case 18: return "Driver/library version mismatch";
    default: return "Unknown Error";
  }
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, Handle **found) {
  if (index >= GPU_COUNT) return INVALID_ARGUMENT;
  return GPUS[index].lost ? GPU_IS_LOST : handle_of(&GPUS[index], 0, found);
}

int nvmlDeviceGetName(Handle *of, char *text, unsigned size) {
  return snprintf(text, size, of->instance ? "%s MIG 1g.10gb" : "%s", of->gpu->name), SUCCESS;
}

int nvmlDeviceGetUUID(Handle *of, char *text, unsigned size) {
  int number = of->gpu->number * 16 + of->instance;
  return snprintf(text, size, "%s-%08x-0000-0000-0000-000000000000", of->instance ? "MIG" : "GPU", number), SUCCESS;
}

int nvmlDeviceGetPciInfo_v3(Handle *of, PciInfo *info) {
  *info = (PciInfo){.bus = of->gpu->number, .id = of->gpu->id << 16 | 0x10de};
  return snprintf(info->address, sizeof info->address, "00000000:%02X:00.0", info->bus), SUCCESS;
}

int nvmlDeviceGetCudaComputeCapability(Handle *of, int *major, int *minor) {
  return *major = of->gpu->major, *minor = of->gpu->minor, SUCCESS;
}

int nvmlDeviceGetMemoryInfo(Handle *of, Memory *memory) {
  unsigned long long total = (unsigned long long)of->gpu->memory << 20, free = (unsigned long long)of->gpu->free << 20;
  return *memory = (Memory){total, free, total - free}, SUCCESS;
}

int nvmlDeviceGetMemoryInfo_v2(Handle *of, Memory2 *memory) {
  Memory plain;
  nvmlDeviceGetMemoryInfo(of, &plain);
  return *memory = (Memory2){memory->version, plain.total, 0, plain.free, plain.used}, SUCCESS;
}

int nvmlDeviceGetMigMode(Handle *of, unsigned *current, unsigned *pending) {
  return *current = *pending = 1, of->gpu->mig_instances < 0 ? NOT_SUPPORTED : SUCCESS;
}

int nvmlDeviceGetMaxMigDeviceCount(Handle *of, unsigned *count) {
  return *count = of->gpu->mig_instances < 0 ? 0 : 7, SUCCESS;
}

int nvmlDeviceGetMigDeviceHandleByIndex(Handle *of, unsigned index, Handle **found) {
  return (int)index < of->gpu->mig_instances ? handle_of(of->gpu, index + 1, found) : NOT_FOUND;
}

#include "nvml_state.c"

static int anything_else(void) { return SUCCESS; }

int nvmlInternalGetExportTable(void **found, const void *guid) {
  static void *table[SLOTS];
  for (int slot = 1; slot < SLOTS; slot++) table[slot] = anything_else;
  table[0] = (void *)sizeof table;
  table[HANDLE_BY_INDEX_SLOT] = nvmlDeviceGetHandleByIndex_v2;
  // Where nvidia-smi 535 was seen to ask. Its entries are longer, which does not matter for a single one.
  if (atoi(DRIVER) >= 535) table[PROCESSES_SLOT] = nvmlDeviceGetComputeRunningProcesses_v2;
  return *found = table, SUCCESS;
}
