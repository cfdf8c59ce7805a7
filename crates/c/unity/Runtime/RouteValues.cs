namespace Isoterra
{
    /// <summary>What stops a unit.</summary>
    public struct Mover
    {
        /// <summary>Its steepest slope, as a rise over a run from 0 to 8.</summary>
        public double Slope;
        /// <summary>The metres of water that it can cross, and those that its middle keeps from what stops it.</summary>
        public double Wading, Radius;
        private byte objects;

        /// <summary>What is left out is a walker's.</summary>
        public Mover(double slope = 1, double wading = 1.2, double radius = 0.3, bool objects = true)
        {
            Slope = slope;
            Wading = wading;
            Radius = radius;
            this.objects = (byte)(objects ? 1 : 0);
        }

        public static Mover Walker => new Mover(objects: true);

        /// <summary>Whether trunks and boulders stop it.</summary>
        public bool Objects { get => objects != 0; set => objects = (byte)(value ? 1 : 0); }
    }

    /// <summary>Where the cells of a passability grid lie.</summary>
    public struct PassabilityInfo
    {
        /// <summary>The middle of the north-west cell.</summary>
        public Position Origin;
        public double Spacing;
        public uint Columns, Rows;
    }

    /// <summary>The totals of a route.</summary>
    public struct RouteInfo
    {
        /// <summary>Its metres over the map, and about how long a walker takes to run it.</summary>
        public double Length, Seconds;
        /// <summary>The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.</summary>
        public uint Cost;
    }

    /// <summary>What a flow field says of a place. In the goal's cell the next place is NaN and the pace is 0.</summary>
    public struct Flow
    {
        /// <summary>The middle of the cell to go to next.</summary>
        public Position Next;
        public uint Cost;
        public Stride Stride;
    }

    /// <summary>A point of a road's middle line. Roads count from 0.</summary>
    public struct RoadPoint
    {
        public Point At;
        public uint Road;
    }
}
