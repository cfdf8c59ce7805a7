// The Vulkan driver behind scripts/frame_cost.py. Lavapipe does the work, under the name of an integrated GPU.
//
// RADV compiles each pipeline too, for a chip that need not be there, and a pipeline statistics query is put
// around each draw and dispatch. Both are written to the file $FRAME_COST_LOG, a line for each fact:
//
//   shader PIPELINE ENTRY STAGE       and then, for that shader,
//   statistic VALUE NAME              what the compiler says of it
//   | TEXT                            a line of its assembly
//   run PIPELINE VERTEX PIXEL COMPUTE the invocations of one draw or dispatch
//   frame                             the viewer's last draw of a frame
//   quads PIPELINE _ PIXEL _          those of a quarter of that draw, in lanes of 2 x 2 quads, times 4
//
// Lavapipe counts 16 pixels for each 4 x 4 block that a triangle touches, where a chip shades 2 x 2 quads. So each draw
// is repeated at twice the size, a quarter at a time, in which a block is a quad. Its counts come before the depth
// test, and so every pixel is made to fail that, which saves drawing a picture that nobody sees.
// What is drawn in colour changes slowly and takes long, so it is left out of all but every $FRAME_COST_EVERY-th frame.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { MOST_OBJECTS = 1 << 16, MOST_RUNS = 4096, MOST_ITEMS = 32 };

static FILE *log_file;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The device that works, and the one that only compiles.
static struct { VkDevice device; PFN_vkGetDeviceProcAddr find; } lavapipe, radv;
#define CALL(driver, name, ...) ((PFN_##name)driver.find(driver.device, #name))(__VA_ARGS__)

static void *lavapipe_export(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

static void open_radv(void) {
  PFN_vkGetInstanceProcAddr find = dlsym(dlopen("libvulkan_radeon.so", RTLD_NOW), "vk_icdGetInstanceProcAddr");
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance;
  ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(&instance_info, NULL, &instance);
  uint32_t count = 1;
  VkPhysicalDevice chip;
  ((PFN_vkEnumeratePhysicalDevices)find(instance, "vkEnumeratePhysicalDevices"))(instance, &count, &chip);
  const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  VkDeviceCreateInfo device_info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
  ((PFN_vkCreateDevice)find(instance, "vkCreateDevice"))(chip, &device_info, NULL, &radv.device);
  radv.find = (PFN_vkGetDeviceProcAddr)find(instance, "vkGetDeviceProcAddr");
}

// Objects that both drivers have made. A handle can be used again, so the search starts from the newest.
// For a graphics pipeline, the second is what it draws.
enum { DEPTH_ALONE = 1, COLOUR, LAST_OF_FRAME };
static struct { void *lavapipe, *radv; } objects[MOST_OBJECTS];
static int object_count;

static void remember(void *of_lavapipe, void *of_radv) {
  int index = __atomic_fetch_add(&object_count, 1, __ATOMIC_SEQ_CST);
  objects[index].radv = of_radv;
  objects[index].lavapipe = of_lavapipe;
}

static void *in_radv(void *handle) {
  int index = object_count - 1;
  while (objects[index].lavapipe != handle) index--;
  return objects[index].radv;
}

#define ON_BOTH(Type, info_for_radv)                                     \
  Vk##Type copy;                                                         \
  VkResult result = CALL(lavapipe, vkCreate##Type, device, info, allocator, made); \
  CALL(radv, vkCreate##Type, radv.device, info_for_radv, NULL, &copy);   \
  remember(*made, copy);                                                 \
  return result
#define CREATOR(Type) \
  static VkResult Create##Type(VkDevice device, const Vk##Type##CreateInfo *info, void *allocator, Vk##Type *made)

CREATOR(ShaderModule) { ON_BOTH(ShaderModule, info); }
CREATOR(DescriptorSetLayout) { ON_BOTH(DescriptorSetLayout, info); }
CREATOR(RenderPass) { ON_BOTH(RenderPass, info); }
CREATOR(PipelineLayout) {
  VkDescriptorSetLayout sets[MOST_ITEMS];
  VkPipelineLayoutCreateInfo translated = *info;
  for (uint32_t set = 0; set < info->setLayoutCount; set++) sets[set] = in_radv(info->pSetLayouts[set]);
  translated.pSetLayouts = sets;
  ON_BOTH(PipelineLayout, &translated);
}

static void log_assembly(const VkPipelineExecutableInfoKHR *shader) {
  VkPipelineExecutableInternalRepresentationKHR forms[MOST_ITEMS] = {0};
  uint32_t count = MOST_ITEMS;
  CALL(radv, vkGetPipelineExecutableInternalRepresentationsKHR, radv.device, shader, &count, forms);
  for (uint32_t form = 0; form < count; form++) forms[form].pData = malloc(forms[form].dataSize);
  CALL(radv, vkGetPipelineExecutableInternalRepresentationsKHR, radv.device, shader, &count, forms);
  for (uint32_t form = 0; form < count; form++) {
    char *rest = strcmp(forms[form].name, "Assembly") ? NULL : forms[form].pData;
    while (rest) fprintf(log_file, "| %s\n", strsep(&rest, "\n"));
    free(forms[form].pData);
  }
}

static void log_shaders(VkPipeline known_as, VkPipeline compiled, const VkPipelineShaderStageCreateInfo *stages, uint32_t count) {
  pthread_mutex_lock(&lock);
  for (uint32_t stage = 0; stage < count; stage++) {
    VkPipelineExecutableInfoKHR shader = {.pipeline = compiled, .executableIndex = stage};
    VkPipelineExecutableStatisticKHR statistics[MOST_ITEMS];
    uint32_t found = MOST_ITEMS;
    CALL(radv, vkGetPipelineExecutableStatisticsKHR, radv.device, &shader, &found, statistics);
    fprintf(log_file, "shader %p %s %u\n", (void *)known_as, stages[stage].pName, stages[stage].stage);
    while (found--) fprintf(log_file, "statistic %lu %s\n", statistics[found].value.u64, statistics[found].name);
    log_assembly(&shader);
  }
  pthread_mutex_unlock(&lock);
}

static const VkPipelineCreateFlags CAPTURE =
    VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR | VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;

// wgpu makes one pipeline in each call.
static VkResult CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                       const VkComputePipelineCreateInfo *info, void *allocator, VkPipeline *made) {
  VkResult result = CALL(lavapipe, vkCreateComputePipelines, device, cache, count, info, allocator, made);
  VkComputePipelineCreateInfo translated = *info;
  translated.flags |= CAPTURE;
  translated.layout = in_radv(info->layout);
  translated.stage.module = in_radv(info->stage.module);
  VkPipeline compiled;
  CALL(radv, vkCreateComputePipelines, radv.device, NULL, 1, &translated, NULL, &compiled);
  log_shaders(*made, compiled, &info->stage, 1);
  return result;
}

static VkResult CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *info, void *allocator, VkPipeline *made) {
  VkGraphicsPipelineCreateInfo unseen = *info;
  VkPipelineDepthStencilStateCreateInfo depth;
  if (info->pDepthStencilState) {
    depth = *info->pDepthStencilState;
    depth.depthCompareOp = VK_COMPARE_OP_NEVER;
    unseen.pDepthStencilState = &depth;
  }
  VkResult result = CALL(lavapipe, vkCreateGraphicsPipelines, device, cache, count, &unseen, allocator, made);
  VkPipelineShaderStageCreateInfo stages[MOST_ITEMS];
  for (uint32_t stage = 0; stage < info->stageCount; stage++) {
    stages[stage] = info->pStages[stage];
    stages[stage].module = in_radv(stages[stage].module);
  }
  VkGraphicsPipelineCreateInfo translated = *info;
  translated.flags |= CAPTURE;
  translated.pStages = stages;
  translated.layout = in_radv(info->layout);
  translated.renderPass = in_radv(info->renderPass);
  VkPipeline compiled;
  CALL(radv, vkCreateGraphicsPipelines, radv.device, NULL, 1, &translated, NULL, &compiled);
  log_shaders(*made, compiled, stages, info->stageCount);
  int has_colour = info->pColorBlendState && info->pColorBlendState->attachmentCount;
  int is_last = !strcmp(stages[info->stageCount - 1].pName, "blit_fragment");
  remember(*made, (void *)(intptr_t)(is_last ? LAST_OF_FRAME : has_colour ? COLOUR : DEPTH_ALONE));
  return result;
}

// The pipeline of each query since the last submit. wgpu records its commands just before it submits them.
static VkQueryPool queries;
static VkPipeline bound;
static VkViewport viewport;
static struct { const char *fact; VkPipeline pipeline; } runs[MOST_RUNS];
static uint32_t run_count, frame, ends_frame;

static void CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
  bound = pipeline;
  CALL(lavapipe, vkCmdBindPipeline, commands, point, pipeline);
}

// Only wgpu's own check of indirect draws has push constants. It is a few threads, and lavapipe 22 crashes if they are counted.
static void CmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages, uint32_t offset,
                             uint32_t size, const void *values) {
  bound = NULL;
  CALL(lavapipe, vkCmdPushConstants, commands, layout, stages, offset, size, values);
}

static void CmdSetViewport(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkViewport *viewports) {
  viewport = *viewports;
  CALL(lavapipe, vkCmdSetViewport, commands, first, count, viewports);
}

static void show_quarter(VkCommandBuffer commands, int quarter) {
  VkViewport doubled = viewport;
  doubled.x -= (quarter & 1) * viewport.width;
  doubled.y -= (quarter >> 1) * viewport.height;
  doubled.width *= 2;
  doubled.height *= 2;
  CALL(lavapipe, vkCmdSetViewport, commands, 0, 1, &doubled);
}

#define COUNTED(its_fact, name, ...)                                \
  CALL(lavapipe, vkCmdBeginQuery, commands, queries, run_count, 0); \
  CALL(lavapipe, name, commands, __VA_ARGS__);                      \
  CALL(lavapipe, vkCmdEndQuery, commands, queries, run_count);      \
  runs[run_count].fact = its_fact;                                  \
  runs[run_count++].pipeline = bound

static int is_skipped(void) {
  intptr_t draws = (intptr_t)in_radv(bound);
  ends_frame |= draws == LAST_OF_FRAME;
  return draws >= COLOUR && frame % atoi(getenv("FRAME_COST_EVERY"));
}

#define DRAWN(...)                                \
  if (is_skipped()) return;                       \
  for (int quarter = 0; quarter < 4; quarter++) { \
    show_quarter(commands, quarter);              \
    COUNTED("quads", __VA_ARGS__);                \
  }                                               \
  CmdSetViewport(commands, 0, 1, &viewport);      \
  COUNTED("run", __VA_ARGS__)

static void CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
  if (!bound) return CALL(lavapipe, vkCmdDispatch, commands, x, y, z);
  COUNTED("run", vkCmdDispatch, x, y, z);
}
static void CmdDraw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances, uint32_t vertex, uint32_t instance) {
  DRAWN(vkCmdDraw, vertices, instances, vertex, instance);
}
static void CmdDrawIndexed(VkCommandBuffer commands, uint32_t indices, uint32_t instances, uint32_t index, int32_t vertex,
                           uint32_t instance) {
  DRAWN(vkCmdDrawIndexed, indices, instances, index, vertex, instance);
}
static void CmdDrawIndexedIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, uint32_t count, uint32_t stride) {
  DRAWN(vkCmdDrawIndexedIndirect, buffer, offset, count, stride);
}

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence) {
  VkResult result = CALL(lavapipe, vkQueueSubmit, queue, count, submits, fence);
  CALL(lavapipe, vkQueueWaitIdle, queue);
  pthread_mutex_lock(&lock);
  for (uint32_t run = 0; run < run_count; run++) {
    uint64_t counts[3];
    CALL(lavapipe, vkGetQueryPoolResults, lavapipe.device, queries, run, 1, sizeof counts, counts, sizeof counts,
         VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    fprintf(log_file, "%s %p %lu %lu %lu\n", runs[run].fact, (void *)runs[run].pipeline, counts[0], counts[1], counts[2]);
  }
  if (ends_frame) fprintf(log_file, "frame\n");
  frame += ends_frame;
  ends_frame = 0;
  fflush(log_file);
  pthread_mutex_unlock(&lock);
  CALL(lavapipe, vkResetQueryPool, lavapipe.device, queries, 0, run_count);
  run_count = 0;
  return result;
}

static void start(VkDevice device) {
  lavapipe.device = device;
  VkQueryPoolCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
      .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
      .queryCount = MOST_RUNS,
      .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT |
                            VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT |
                            VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT};
  CALL(lavapipe, vkCreateQueryPool, device, &info, NULL, &queries);
  if (!log_file) {
    log_file = fopen(getenv("FRAME_COST_LOG"), "w");
    open_radv();
  }
}

#define OURS(function) if (!strcmp(name, "vk" #function)) return function

static void *GetDeviceProcAddr(VkDevice device, const char *name) {
  if (device != lavapipe.device) start(device);
  OURS(CreateShaderModule);
  OURS(CreateDescriptorSetLayout);
  OURS(CreateRenderPass);
  OURS(CreatePipelineLayout);
  OURS(CreateComputePipelines);
  OURS(CreateGraphicsPipelines);
  OURS(CmdBindPipeline);
  OURS(CmdPushConstants);
  OURS(CmdSetViewport);
  OURS(CmdDispatch);
  OURS(CmdDraw);
  OURS(CmdDrawIndexed);
  OURS(CmdDrawIndexedIndirect);
  OURS(QueueSubmit);
  return lavapipe.find(device, name);
}

// The program gives a software driver less to do in each frame, so it is told that this is hardware.
static PFN_vkGetPhysicalDeviceProperties true_properties;
static void GetPhysicalDeviceProperties(VkPhysicalDevice chip, VkPhysicalDeviceProperties *properties) {
  true_properties(chip, properties);
  properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

void *vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
  void *found = strncmp(name, "vk_icd", 6) ? ((PFN_vkGetInstanceProcAddr)lavapipe_export(__func__))(instance, name) : NULL;
  if (!found) return NULL;
  if (!strcmp(name, "vkGetDeviceProcAddr")) lavapipe.find = found;
  if (!strcmp(name, "vkGetPhysicalDeviceProperties")) true_properties = found;
  OURS(GetDeviceProcAddr);
  OURS(GetPhysicalDeviceProperties);
  return found;
}

void *vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char *name) {
  return ((PFN_vkGetInstanceProcAddr)lavapipe_export(__func__))(instance, name);
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
  return ((VkResult(*)(uint32_t *))lavapipe_export(__func__))(version);
}
