// A Vulkan driver that passes everything on to lavapipe, calls itself real hardware, and fails
// when the environment tells it to:
//
//   FAULT_WAIT=N      the N-th wait reports a lost device
//   FAULT_SUBMIT=N    the N-th submit does
//   FAULT_FILE=PATH   the first submit after that file appears does, and removes the file
//   FAULT_MEMORY=N    every allocation of more than N bytes fails
//
// It declares the little of Vulkan that it needs, so that it builds with no headers.

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_DEVICE_MEMORY = -2, DEVICE_LOST = -4, DISCRETE_GPU = 2 };

typedef void *Lookup(void *owner, const char *name);

typedef struct {
    uint32_t api_version, driver_version, vendor, device, type;
} PropertiesStart;

typedef struct {
    uint32_t structure_type;
    const void *next;
    uint64_t size;
} AllocationStart;

static Lookup *lavapipe_device_lookup;
static void (*lavapipe_properties)(void *, PropertiesStart *);
static int (*lavapipe_wait)(void *, const void *, uint64_t);
static int (*lavapipe_submit)(void *, uint32_t, const void *, uint64_t);
static int (*lavapipe_allocate)(void *, const AllocationStart *, const void *, void *);

static void *exported(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

static uint64_t setting(const char *name) { return getenv(name) ? strtoull(getenv(name), NULL, 10) : UINT64_MAX; }

static int lose_device(void) {
    fputs("faulty driver: lost\n", stderr);
    return DEVICE_LOST;
}

static void properties(void *adapter, PropertiesStart *found) {
    lavapipe_properties(adapter, found);
    found->type = DISCRETE_GPU;
}

static int wait_semaphores(void *device, const void *semaphores, uint64_t timeout) {
    static atomic_ulong count;
    int result = lavapipe_wait(device, semaphores, timeout);
    return ++count == setting("FAULT_WAIT") ? lose_device() : result;
}

// The work that fails is still run, as Vulkan allows, so it must not be freed too soon.
static int submit(void *queue, uint32_t batches, const void *work, uint64_t fence) {
    static atomic_ulong count;
    int result = lavapipe_submit(queue, batches, work, fence);
    bool is_due = ++count == setting("FAULT_SUBMIT") || (getenv("FAULT_FILE") && remove(getenv("FAULT_FILE")) == 0);
    return is_due ? lose_device() : result;
}

static int allocate(void *device, const AllocationStart *wanted, const void *callbacks, void *memory) {
    if (wanted->size > setting("FAULT_MEMORY")) return OUT_OF_DEVICE_MEMORY;
    return lavapipe_allocate(device, wanted, callbacks, memory);
}

static void *device_lookup(void *device, const char *name);

// Gives our function in place of lavapipe's where we have one, and keeps lavapipe's for it to call.
static void *intercept(const char *name, void *original) {
    const struct {
        const char *name;
        void *ours;
        void *theirs;
    } table[] = {
        {"vkGetDeviceProcAddr", device_lookup, &lavapipe_device_lookup},
        {"vkGetPhysicalDeviceProperties", properties, &lavapipe_properties},
        {"vkWaitSemaphores", wait_semaphores, &lavapipe_wait},
        {"vkQueueSubmit", submit, &lavapipe_submit},
        {"vkAllocateMemory", allocate, &lavapipe_allocate},
    };
    for (size_t row = 0; original && row < sizeof table / sizeof *table; row++) {
        if (strcmp(name, table[row].name) == 0) {
            memcpy(table[row].theirs, &original, sizeof original);
            return table[row].ours;
        }
    }
    return original;
}

static void *device_lookup(void *device, const char *name) {
    return intercept(name, lavapipe_device_lookup(device, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    // Asked for these, lavapipe would hand the loader its own entry points in place of ours.
    if (strstr(name, "vk_icd") == name) return NULL;
    Lookup *lookup = exported(__func__);
    return intercept(name, lookup(instance, name));
}

void *vk_icdGetPhysicalDeviceProcAddr(void *instance, const char *name) {
    Lookup *lookup = exported(__func__);
    return intercept(name, lookup(instance, name));
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    int (*negotiate)(uint32_t *) = exported(__func__);
    return negotiate(version);
}
