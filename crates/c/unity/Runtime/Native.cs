using System;
using System.Runtime.InteropServices;

namespace Isoterra
{
    /// <summary>The functions of isoterra.h. A region that may be missing is null, or an array of one.</summary>
    internal static class Native
    {
        private const string Library = "isoterra_c";

        [DllImport(Library)] public static extern uint isoterra_hash2(int i, int j, uint seed);
        [DllImport(Library)] public static extern Status isoterra_hash_text(byte[] text, out uint hash);
        [DllImport(Library)] public static extern Status isoterra_parse_seed(byte[] text, out uint seed);
        [DllImport(Library)] public static extern uint isoterra_stream_start(uint seed, uint purpose);
        [DllImport(Library)] public static extern Status isoterra_stream_next(ref uint state, out uint draw);
        [DllImport(Library)] public static extern Status isoterra_stream_below(ref uint state, uint bound, out uint draw);
        [DllImport(Library)] public static extern Status isoterra_parse_day(byte[] text, out IntPtr day);
        [DllImport(Library)] public static extern Status isoterra_day_at(long seconds, byte[] zone, out IntPtr day);
        [DllImport(Library)] public static extern Status isoterra_next_rollover(long seconds, byte[] zone, out long rollover);
        [DllImport(Library)] public static extern IntPtr isoterra_last_error();
        [DllImport(Library)] public static extern IntPtr isoterra_biome_name(uint biome);
        [DllImport(Library)] public static extern IntPtr isoterra_kind_name(uint kind);
        [DllImport(Library)] public static extern IntPtr isoterra_instructions();
        [DllImport(Library)] public static extern double isoterra_solid_radius(uint kind, double size);
        [DllImport(Library)] public static extern Status isoterra_drain(ushort[] heights, byte[] rain, uint width, uint height, [Out] byte[] directions, [Out] uint[] flow, [Out] ushort[] level);
        [DllImport(Library)] public static extern void isoterra_free(IntPtr memory);

        [DllImport(Library)] public static extern Status isoterra_world_new(byte[] seed, byte[] options, out WorldHandle world);
        [DllImport(Library)] public static extern Status isoterra_world_sea_level_u16(WorldHandle world, out int value);
        [DllImport(Library)] public static extern Status isoterra_world_from_images(byte[] seed, byte[] recipe, byte[] set, NativeImage[] images, UIntPtr count, out WorldHandle world);
        [DllImport(Library)] public static extern Status isoterra_world_from_bytes(byte[] file, UIntPtr bytes, out WorldHandle world);
        [DllImport(Library)] public static extern Status isoterra_world_to_bytes(WorldHandle world, out IntPtr file, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_from_file(byte[] text, out WorldHandle world);
        [DllImport(Library)] public static extern Status isoterra_world_with_edits(WorldHandle world, byte[] edits, out WorldHandle edited);
        [DllImport(Library)] public static extern void isoterra_world_free(IntPtr world);
        [DllImport(Library)] public static extern void isoterra_set_cost_limit(uint limit);
        [DllImport(Library)] public static extern Status isoterra_world_cost(WorldHandle world, out uint cost);
        [DllImport(Library)] public static extern Status isoterra_world_id(WorldHandle world, out IntPtr id);
        [DllImport(Library)] public static extern Status isoterra_world_note(WorldHandle world, out IntPtr note);
        [DllImport(Library)] public static extern Status isoterra_world_params(WorldHandle world, out IntPtr values, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_facts(WorldHandle world, out IntPtr facts, out UIntPtr count, out Landmarks landmarks);
        [DllImport(Library)] public static extern Status isoterra_world_code(WorldHandle world, out IntPtr code);
        [DllImport(Library)] public static extern Status isoterra_world_to_file(WorldHandle world, out IntPtr text);
        [DllImport(Library)] public static extern Status isoterra_world_info(WorldHandle world, out WorldInfo info);
        [DllImport(Library)] public static extern Status isoterra_world_digest(WorldHandle world, out ulong digest);
        [DllImport(Library)] public static extern Status isoterra_world_prepare(WorldHandle world);
        [DllImport(Library)] public static extern Status isoterra_world_height(WorldHandle world, double x, double y, out double height);
        [DllImport(Library)] public static extern Status isoterra_world_sample(WorldHandle world, double x, double y, out Sample sample);
        [DllImport(Library)] public static extern Status isoterra_world_slope(WorldHandle world, double x, double y, out Slope slope);
        [DllImport(Library)] public static extern Status isoterra_world_normal(WorldHandle world, double x, double y, out Point normal);
        [DllImport(Library)] public static extern Status isoterra_world_mask(WorldHandle world, byte[] layer, double x, double y, out byte value);
        [DllImport(Library)] public static extern Status isoterra_world_biome_name(WorldHandle world, uint biome, out IntPtr name);
        [DllImport(Library)] public static extern Status isoterra_world_scatter_name(WorldHandle world, uint scatter, out IntPtr name);
        [DllImport(Library)] public static extern Status isoterra_world_cover(WorldHandle world, double x, double y, out Cover cover);
        [DllImport(Library)] public static extern Status isoterra_world_spawn(WorldHandle world, out Point spawn);
        [DllImport(Library)] public static extern Status isoterra_world_fill_size(WorldHandle world, byte[] layer, uint width, uint height, out ulong bytes);
        [DllImport(Library)] public static extern Status isoterra_world_fill(WorldHandle world, byte[] layer, Region[] region, uint width, uint height, IntPtr buffer, UIntPtr bytes);
        [DllImport(Library)] public static extern Status isoterra_world_fill_window(WorldHandle world, byte[] layer, Region[] region, uint width, uint height, ref Window window, IntPtr buffer, UIntPtr bytes);
        [DllImport(Library)] public static extern Status isoterra_world_mesh(WorldHandle world, Region[] region, uint width, uint height, out IntPtr mesh);
        [DllImport(Library)] public static extern Status isoterra_world_scatter(WorldHandle world, double spacing, uint purpose, Region[] region, out IntPtr places, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_objects(WorldHandle world, Region[] region, out IntPtr objects, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_rivers(WorldHandle world, out IntPtr points, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_river_mouths(WorldHandle world, out IntPtr mouths, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_lakes(WorldHandle world, out IntPtr points, out UIntPtr count);

        [DllImport(Library)] public static extern Status isoterra_ground_new(WorldHandle world, double spacing, out GroundHandle ground);
        [DllImport(Library)] public static extern Status isoterra_ground_for_walkers(WorldHandle world, out GroundHandle ground);
        [DllImport(Library)] public static extern void isoterra_ground_free(IntPtr ground);
        [DllImport(Library)] public static extern Status isoterra_ground_with_cache_bytes(GroundHandle ground, UIntPtr bytes, out GroundHandle resized);
        [DllImport(Library)] public static extern Status isoterra_ground_spacing(GroundHandle ground, out double spacing);
        [DllImport(Library)] public static extern Status isoterra_ground_height(GroundHandle ground, double x, double y, out double height);
        [DllImport(Library)] public static extern Status isoterra_ground_normal(GroundHandle ground, double x, double y, out Point normal);
        [DllImport(Library)] public static extern Status isoterra_ground_water_depth(GroundHandle ground, double x, double y, out double depth);
        [DllImport(Library)] public static extern Status isoterra_ground_height_range(GroundHandle ground, ref Region region, out double low, out double high);
        [DllImport(Library)] public static extern Status isoterra_ground_raycast(GroundHandle ground, ref Point from, ref Point to, out byte hasHit, out Point hit);
        [DllImport(Library)] public static extern Status isoterra_ground_line_of_sight(GroundHandle ground, ref Point a, ref Point b, out byte isClear);
        [DllImport(Library)] public static extern Status isoterra_ground_mesh(GroundHandle ground, ref Region region, out IntPtr mesh);

        [DllImport(Library)] public static extern Status isoterra_ground_for_world(GroundHandle ground, WorldHandle world, out GroundHandle successor);
        [DllImport(Library)] public static extern Status isoterra_ground_route(GroundHandle ground, ref Position from, ref Position to, ref Mover mover, out RouteHandle route);
        [DllImport(Library)] public static extern Status isoterra_world_starts(WorldHandle world, out IntPtr points, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_world_roads(WorldHandle world, out IntPtr points, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_passability_new(GroundHandle ground, Region[] region, ref Mover mover, double spacing, out PassabilityHandle grid);
        [DllImport(Library)] public static extern void isoterra_passability_free(IntPtr grid);
        [DllImport(Library)] public static extern Status isoterra_passability_info(PassabilityHandle grid, out PassabilityInfo info);
        [DllImport(Library)] public static extern Status isoterra_passability_parts(PassabilityHandle grid, out IntPtr parts, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_passability_part(PassabilityHandle grid, double x, double y, out uint part);
        [DllImport(Library)] public static extern Status isoterra_passability_connects(PassabilityHandle grid, ref Position from, ref Position to, out byte connects);
        [DllImport(Library)] public static extern Status isoterra_passability_prepare(PassabilityHandle grid);
        [DllImport(Library)] public static extern Status isoterra_passability_route(PassabilityHandle grid, ref Position from, ref Position to, out RouteHandle route);
        [DllImport(Library)] public static extern Status isoterra_passability_sites(PassabilityHandle grid, uint wanted, double radius, byte[] water, out IntPtr sites, out UIntPtr count);
        [DllImport(Library)] public static extern void isoterra_route_free(IntPtr route);
        [DllImport(Library)] public static extern Status isoterra_route_info(RouteHandle route, out RouteInfo info);
        [DllImport(Library)] public static extern Status isoterra_route_points(RouteHandle route, out IntPtr points, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_follower_new(RouteHandle route, out FollowerHandle follower);
        [DllImport(Library)] public static extern void isoterra_follower_free(IntPtr follower);
        [DllImport(Library)] public static extern Status isoterra_follower_stride(FollowerHandle follower, double x, double y, out Stride stride);
        [DllImport(Library)] public static extern Status isoterra_flow_field_new(PassabilityHandle grid, double x, double y, out FlowFieldHandle field);
        [DllImport(Library)] public static extern void isoterra_flow_field_free(IntPtr field);
        [DllImport(Library)] public static extern Status isoterra_flow_field_at(FlowFieldHandle field, double x, double y, out byte hasWay, out Flow flow);

        [DllImport(Library)] public static extern Status isoterra_walker_new(GroundHandle ground, double x, double y, out WalkerHandle walker);
        [DllImport(Library)] public static extern Status isoterra_walker_replay(GroundHandle ground, byte[] log, UIntPtr bytes, out WalkerHandle walker);
        [DllImport(Library)] public static extern Status isoterra_walker_clone(WalkerHandle walker, out WalkerHandle copy);
        [DllImport(Library)] public static extern void isoterra_walker_free(IntPtr walker);
        [DllImport(Library)] public static extern Status isoterra_walker_step(WalkerHandle walker, int heading, uint pace, out Barrier barrier);
        [DllImport(Library)] public static extern Status isoterra_walker_feet(WalkerHandle walker, out Point feet);
        [DllImport(Library)] public static extern Status isoterra_walker_eye(WalkerHandle walker, out Point eye);
        [DllImport(Library)] public static extern Status isoterra_walker_log(WalkerHandle walker, out IntPtr log, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_walk_log_read(byte[] log, UIntPtr bytes, out IntPtr code, out Position start, out uint steps);
        [DllImport(Library)] public static extern Status isoterra_walk_log_strides(byte[] log, UIntPtr bytes, out IntPtr strides, out UIntPtr count);

        [DllImport(Library)] public static extern Status isoterra_ecosystem_new(WorldHandle world, out EcosystemHandle ecosystem);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_from_bytes(byte[] save, UIntPtr bytes, out EcosystemHandle ecosystem);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_to_bytes(EcosystemHandle ecosystem, out IntPtr save, out UIntPtr count);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_clone(EcosystemHandle ecosystem, out EcosystemHandle copy);
        [DllImport(Library)] public static extern void isoterra_ecosystem_free(IntPtr ecosystem);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_code(EcosystemHandle ecosystem, out IntPtr code);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_tick(EcosystemHandle ecosystem, out uint tick);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_digest(EcosystemHandle ecosystem, out ulong digest);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_advance(EcosystemHandle ecosystem, uint ticks, out Events events);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_tend(EcosystemHandle ecosystem, byte[] care, double x, double y, out uint cells);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_weather(EcosystemHandle ecosystem, out Weather weather);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_census(EcosystemHandle ecosystem, out Census census);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_parcel(EcosystemHandle ecosystem, double x, double y, out byte isLand, out Parcel parcel);
        [DllImport(Library)] public static extern Status isoterra_ecosystem_parcels(EcosystemHandle ecosystem, out IntPtr parcels, out UIntPtr count);
    }
}
