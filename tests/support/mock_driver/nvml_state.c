// The part of nvml.c that tells a GPU's condition. The signatures, structures and field ids are those of nvml.h.
#include <unistd.h>

enum { INSUFFICIENT_SIZE = 7, RESET_REQUIRED = 16, UNSIGNED_LONG_LONG = 3, AMPERE = 7 };
enum { SPEED_COMMON = 90, LINK_COUNT = 91, REPLAYS = 161, RECOVERIES = 162, CRC = 163, SPEED = 164, LINK_STATE = 165 };

typedef struct { unsigned id, scope; long long time, latency; int type, code; unsigned long long value; } FieldValue;
typedef struct { unsigned pid; unsigned long long memory; unsigned instance, compute_instance; } Process;
typedef struct { char cluster[16]; int status; unsigned clique; unsigned char state; } Fabric;

static int unless_lacking(int value) { return value < 0 ? NOT_SUPPORTED : SUCCESS; }

int nvmlDeviceGetIndex(Handle *of, unsigned *index) { return *index = of->gpu->number - 1, SUCCESS; }
int nvmlDeviceGetArchitecture(Handle *of, unsigned *architecture) { return *architecture = AMPERE, SUCCESS; }
int nvmlDeviceGetDisplayActive(Handle *of, unsigned *active) { return *active = 0, SUCCESS; }
int nvmlDeviceGetCurrPcieLinkGeneration(Handle *of, unsigned *now) { return *now = of->gpu->generation, SUCCESS; }
int nvmlDeviceGetMaxPcieLinkGeneration(Handle *of, unsigned *most) { return *most = 4, SUCCESS; }
int nvmlDeviceGetCurrPcieLinkWidth(Handle *of, unsigned *now) { return *now = of->gpu->width, SUCCESS; }
int nvmlDeviceGetMaxPcieLinkWidth(Handle *of, unsigned *most) { return *most = 16, SUCCESS; }

int nvmlDeviceGetTemperature(Handle *of, int sensor, unsigned *degrees) {
  if (of->gpu->hangs) sleep(600);
  return *degrees = of->gpu->temperature, of->gpu->needs_reset ? RESET_REQUIRED : SUCCESS;
}

int nvmlDeviceGetUtilizationRates(Handle *of, unsigned rates[2]) {
  return rates[0] = rates[1] = of->gpu->utilization, of->gpu->mig_instances < 0 ? SUCCESS : NOT_SUPPORTED;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(Handle *of, unsigned long long *mask) {
  return *mask = of->gpu->throttle, SUCCESS;
}

int nvmlDeviceGetSupportedClocksThrottleReasons(Handle *of, unsigned long long *mask) { return *mask = 0x1ff, SUCCESS; }

int nvmlDeviceGetEccMode(Handle *of, unsigned *current, unsigned *pending) {
  return *current = *pending = 1, unless_lacking(of->gpu->ecc_corrected);
}

int nvmlDeviceGetTotalEccErrors(Handle *of, int uncorrected, int aggregate, unsigned long long *count) {
  return *count = uncorrected ? of->gpu->ecc_uncorrected : of->gpu->ecc_corrected, unless_lacking(of->gpu->ecc_corrected);
}

int nvmlDeviceGetRetiredPages(Handle *of, int double_bit, unsigned *count, unsigned long long *addresses) {
  if (of->gpu->retired_pages < 0) return NOT_SUPPORTED;
  unsigned room = *count;
  *count = double_bit ? of->gpu->retired_pages : 0;
  return room && room < *count ? INSUFFICIENT_SIZE : SUCCESS;
}

int nvmlDeviceGetRetiredPages_v2(Handle *of, int cause, unsigned *count, unsigned long long *addresses, void *times) {
  return nvmlDeviceGetRetiredPages(of, cause, count, addresses);
}

int nvmlDeviceGetRetiredPagesPendingStatus(Handle *of, unsigned *pending) {
  return *pending = of->gpu->retirement_pending, unless_lacking(of->gpu->retired_pages);
}

int nvmlDeviceGetRemappedRows(Handle *of, unsigned *corrected, unsigned *uncorrected, unsigned *pending, unsigned *failed) {
  *corrected = 0, *uncorrected = of->gpu->remapped_rows;
  return *pending = of->gpu->remap_pending, *failed = of->gpu->remap_failed, unless_lacking(of->gpu->remapped_rows);
}

int nvmlDeviceGetGpuFabricInfo(Handle *of, Fabric *fabric) {
  *fabric = (Fabric){.status = of->gpu->fabric_status, .state = of->gpu->fabric_state};
  return of->gpu->fabric_state ? SUCCESS : NOT_SUPPORTED;
}

int nvmlDeviceGetComputeRunningProcesses_v2(Handle *of, unsigned *count, Process *processes) {
  unsigned room = *count;
  *count = of->gpu->job != 0;
  if (room < *count) return INSUFFICIENT_SIZE;
  if (*count) processes[0] = (Process){of->gpu->job, 500 << 20, -1, -1};
  return SUCCESS;
}

int nvmlSystemGetProcessName(unsigned pid, char *text, unsigned size) { return snprintf(text, size, "python"), SUCCESS; }

int nvmlDeviceGetNvLinkState(Handle *of, unsigned link, unsigned *active) {
  if ((int)link >= of->gpu->nvlinks) return of->gpu->nvlinks ? INVALID_ARGUMENT : NOT_SUPPORTED;
  return *active = !(of->gpu->nvlinks_down >> link & 1), SUCCESS;
}

int nvmlDeviceGetNvLinkErrorCounter(Handle *of, unsigned link, int counter, unsigned long long *count) {
  return *count = counter == 1 && link == 0 ? of->gpu->nvlink_recoveries : 0, SUCCESS;
}

int nvmlDeviceGetFieldValues(Handle *of, int count, FieldValue *fields) {
  for (FieldValue *field = fields; field < fields + count; field++) {
    unsigned active = 0;
    field->type = UNSIGNED_LONG_LONG, field->value = 0;
    field->code = nvmlDeviceGetNvLinkState(of, field->scope, &active);
    switch (field->id) {
      case LINK_COUNT: field->value = of->gpu->nvlinks, field->code = SUCCESS; break;
      case LINK_STATE: field->value = active; break;
      case RECOVERIES: nvmlDeviceGetNvLinkErrorCounter(of, field->scope, 1, &field->value); break;
      case REPLAYS: case CRC: break;
      case 84 ... SPEED_COMMON: case 132 ... 137: case SPEED: field->value = 25000; break;
      default: field->code = NOT_SUPPORTED;
    }
  }
  return SUCCESS;
}
