using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>Where a mover can go in a region, as a grid of cells, which threads may share. Make it once and keep it.</summary>
    public sealed class Passability : IDisposable
    {
        private readonly PassabilityHandle handle;

        internal Passability(PassabilityHandle made) { handle = made; }

        /// <summary>Where its cells lie.</summary>
        public PassabilityInfo Info()
        {
            Check(isoterra_passability_info(handle, out PassabilityInfo info));
            return info;
        }

        /// <summary>The connected part of each cell, north row first. Parts count from 1, and 0 is not passable.</summary>
        public uint[] Parts()
        {
            Check(isoterra_passability_parts(handle, out IntPtr parts, out UIntPtr count));
            return TakeArray<uint>(parts, count);
        }

        /// <summary>The part of the cell at a place. It is 0 outside the grid.</summary>
        public uint Part(double x, double y)
        {
            Check(isoterra_passability_part(handle, x, y, out uint part));
            return part;
        }

        /// <summary>Whether there is a route between two places in the grid. It takes no search.</summary>
        public bool Connects(Position from, Position to)
        {
            Check(isoterra_passability_connects(handle, ref from, ref to, out byte connects));
            return connects != 0;
        }

        /// <summary>Makes long routes several times as quick to find, and changes none. It takes 32 bytes for each cell.</summary>
        public void Prepare() => Check(isoterra_passability_prepare(handle));

        /// <summary>The cheapest route between two places in the grid, or null. An end that is not passable moves up to 8 m.</summary>
        public Route Route(Position from, Position to)
        {
            Check(isoterra_passability_route(handle, ref from, ref to, out RouteHandle route));
            return route.IsInvalid ? null : new Route(route);
        }

        /// <summary>The way to a goal from every cell.</summary>
        public FlowField FlowField(double x, double y)
        {
            Check(isoterra_flow_field_new(handle, x, y, out FlowFieldHandle field));
            return new FlowField(field);
        }

        /// <summary>Up to some level, dry places that are far apart and can reach each other. They may be near a "coast" or a "river".</summary>
        public Point[] Sites(int count, double radius, string near = null)
        {
            Check(isoterra_passability_sites(handle, Unsigned(count, "a count"), radius, Utf8(near), out IntPtr sites, out UIntPtr found));
            return TakeArray<Point>(sites, found);
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>The cheapest way to one goal from every cell of a grid, for any number of units.</summary>
    public sealed class FlowField : IDisposable
    {
        private readonly FlowFieldHandle handle;

        internal FlowField(FlowFieldHandle made) { handle = made; }

        /// <summary>The way from a place, if there is any.</summary>
        public Flow? At(double x, double y)
        {
            Check(isoterra_flow_field_at(handle, x, y, out byte hasWay, out Flow flow));
            return hasWay == 0 ? (Flow?)null : flow;
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
