using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Isoterra
{
    /// <summary>What is measured of a world, and where to find what is counted.</summary>
    public sealed class Facts
    {
        internal Facts(Dictionary<string, uint> values, Landmarks landmarks)
        {
            Values = values;
            Peak = landmarks.Peak;
            FlatSite = IfAny(landmarks.FlatSite);
            Bay = IfAny(landmarks.Bay);
        }

        /// <summary>Each fact by its name, such as "peak_m".</summary>
        public IReadOnlyDictionary<string, uint> Values { get; }

        public Position Peak { get; }

        /// <summary>The middle of the largest patch of flat land.</summary>
        public Position? FlatSite { get; }

        /// <summary>The middle of the largest bay.</summary>
        public Position? Bay { get; }

        private static Position? IfAny(Position place) => double.IsNaN(place.X) ? (Position?)null : place;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Landmarks
    {
        public Position Peak, FlatSite, Bay;
    }
}
