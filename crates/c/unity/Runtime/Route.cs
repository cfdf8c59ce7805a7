using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>The cheapest way between two places.</summary>
    public sealed class Route : IDisposable
    {
        private readonly RouteHandle handle;

        internal Route(RouteHandle made) { handle = made; }

        /// <summary>Its length, its time and its cost.</summary>
        public RouteInfo Info()
        {
            Check(isoterra_route_info(handle, out RouteInfo info));
            return info;
        }

        /// <summary>On the ground, from the start to the end. The straight line between two stays on passable cells.</summary>
        public Point[] Points()
        {
            Check(isoterra_route_points(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<Point>(points, count);
        }

        /// <summary>What steers one walker along it.</summary>
        public Follower Follower()
        {
            Check(isoterra_follower_new(handle, out FollowerHandle follower));
            return new Follower(follower);
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>Steers one walker along a route, and back to it after a trunk.</summary>
    public sealed class Follower : IDisposable
    {
        // The library takes one thread at a time here, so each call locks it.
        private readonly FollowerHandle handle;

        internal Follower(FollowerHandle made) { handle = made; }

        /// <summary>The next stride for a walker whose feet are at a point, or null once it has arrived.</summary>
        public Stride? Stride(Point feet)
        {
            lock (handle)
            {
                Check(isoterra_follower_stride(handle, feet.X, feet.Y, out Stride stride));
                return stride.Pace == 0 ? (Stride?)null : stride;
            }
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
