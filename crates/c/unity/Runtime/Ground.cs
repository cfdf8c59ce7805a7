using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>A world's triangles at one spacing, which threads may share. Keep it, since it caches up to 32 MiB of them.</summary>
    public sealed class Ground : IDisposable
    {
        private readonly GroundHandle handle;

        internal Ground(GroundHandle made) { handle = made; }

        /// <summary>The same surface with a cache of another size. Allow 25 KB for each walker that is far from the others.</summary>
        public Ground WithCacheBytes(int bytes)
        {
            Check(isoterra_ground_with_cache_bytes(handle, (UIntPtr)Unsigned(bytes, "a cache's size"), out GroundHandle resized));
            return new Ground(resized);
        }

        /// <summary>The metres between its vertices.</summary>
        public double Spacing()
        {
            Check(isoterra_ground_spacing(handle, out double spacing));
            return spacing;
        }

        /// <summary>The height of the triangle at a place. A point at this height is never under the ground.</summary>
        public double Height(double x, double y)
        {
            Check(isoterra_ground_height(handle, x, y, out double height));
            return height;
        }

        /// <summary>The unit normal of the triangle at a place.</summary>
        public Point Normal(double x, double y)
        {
            Check(isoterra_ground_normal(handle, x, y, out Point normal));
            return normal;
        }

        /// <summary>The depth of the sea, a lake or a river, or 0 on dry ground.</summary>
        public double WaterDepth(double x, double y)
        {
            Check(isoterra_ground_water_depth(handle, x, y, out double depth));
            return depth;
        }

        /// <summary>The least and the greatest height in a region, with all of its edges.</summary>
        public void HeightRange(Region region, out double low, out double high)
        {
            Check(isoterra_ground_height_range(handle, ref region, out low, out high));
        }

        /// <summary>The very triangles that cover a region, for a physics engine.</summary>
        public TerrainMesh Mesh(Region region)
        {
            Check(isoterra_ground_mesh(handle, ref region, out IntPtr mesh));
            return new TerrainMesh(mesh);
        }

        /// <summary>Where the straight way between two points first goes under the ground. Water and objects stop no ray.</summary>
        public Point? Raycast(Point from, Point to)
        {
            Check(isoterra_ground_raycast(handle, ref from, ref to, out byte hasHit, out Point hit));
            return hasHit == 0 ? (Point?)null : hit;
        }

        /// <summary>Whether no ground lies between two points. It is the same in both directions.</summary>
        public bool LineOfSight(Point a, Point b)
        {
            Check(isoterra_ground_line_of_sight(handle, ref a, ref b, out byte isClear));
            return isClear != 0;
        }

        /// <summary>The same surface for another world, such as this one's after a dig. They share every tile that is alike in both.</summary>
        public Ground ForWorld(World world)
        {
            if (world == null) throw new IsoterraException(Status.NullPointer, "`world` is NULL");
            Check(isoterra_ground_for_world(handle, world.handle, out GroundHandle successor));
            return new Ground(successor);
        }

        /// <summary>Where a mover, or else a walker, can go in a region or the whole world. A spacing of 0 is the finest that fits.</summary>
        public Passability Passability(Region? region = null, Mover? mover = null, double spacing = 0)
        {
            Mover unit = mover ?? Mover.Walker;
            Check(isoterra_passability_new(handle, Optional(region), ref unit, spacing, out PassabilityHandle grid));
            return new Passability(grid);
        }

        /// <summary>One route, over a grid that is made for it, or null if there is no way.</summary>
        public Route Route(Position from, Position to, Mover? mover = null)
        {
            Mover unit = mover ?? Mover.Walker;
            Check(isoterra_ground_route(handle, ref from, ref to, ref unit, out RouteHandle route));
            return route.IsInvalid ? null : new Route(route);
        }

        /// <summary>A person on a ground for walkers, at the place if there is footing, and otherwise within 8 m.</summary>
        public Walker Walker(double x, double y)
        {
            Check(isoterra_walker_new(handle, x, y, out WalkerHandle walker));
            return new Walker(walker);
        }

        /// <summary>The walker at the end of a log, from any of isoterra's languages.</summary>
        public Walker Replay(byte[] log)
        {
            Check(isoterra_walker_replay(handle, log, Length(log), out WalkerHandle walker));
            return new Walker(walker);
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
