using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>What a log holds, to check before a replay.</summary>
    public sealed class WalkLog
    {
        private readonly byte[] log;

        public WalkLog(byte[] bytes)
        {
            log = (byte[])bytes?.Clone();
            Check(isoterra_walk_log_read(log, Length(log), out IntPtr code, out Position start, out uint steps));
            Code = TakeText(code);
            Start = start;
            Steps = (int)steps;
        }

        /// <summary>The share code of its world.</summary>
        public string Code { get; }

        public Position Start { get; }

        public int Steps { get; }

        /// <summary>Each step, as a ghost needs them.</summary>
        public Stride[] Strides()
        {
            Check(isoterra_walk_log_strides(log, Length(log), out IntPtr strides, out UIntPtr count));
            return TakeArray<Stride>(strides, count);
        }
    }
}
