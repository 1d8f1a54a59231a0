---
# The driver's Xid errors, by what NVIDIA's Xid catalog (docs.nvidia.com/deploy/xid-errors) has an operator do at once.
xids:
  # It has the GPU reset, the machine restarted or the hardware looked at.
  fault:
    48: double-bit ECC error
    46: the GPU stopped processing
    54: no auxiliary power
    62: a micro-controller halted
    64: a memory row could not be remapped
    74: NVLink error
    79: the GPU fell off the bus
    95: uncontained memory error
    109: a context switch timed out
    110: security fault
    119: the GSP did not answer
    120: GSP error
    136: link training failed
    140: unrecovered ECC error
    143: the GPU failed to start
    151: key rotation failed
    155: NVLink error
    156: a resource was retired
    158: fatal timeout
  # It has at most the program restarted, and looks for the cause there.
  application:
    11: bad command stream
    13: graphics engine exception
    25: bad command stream
    31: memory page fault
    32: bad command stream
    37: firmware error
    43: a program's work was stopped
    45: clean-up after a program
    69: graphics engine class error
    80: corrupted data was sent to the GPU
    137: illegal access over NVLink
  # The GPU may go on working. Any number that is not listed here counts as a warning too.
  warning:
    8: the GPU stopped processing
    63: a memory row or page was set aside
    92: high rate of single-bit ECC errors
    94: contained memory error
    144: &nvlink5 NVLink error
    145: *nvlink5
    146: *nvlink5
    147: *nvlink5
    148: *nvlink5
    149: *nvlink5
    150: *nvlink5
    154: the recovery action changed

# A warning is a fault where its line says so, as those of 144 to 150 and of 154 can.
fatal_xid_line: '\bFatal\b|to 0x\w+ \([^)]*(Reset|Reboot)'
