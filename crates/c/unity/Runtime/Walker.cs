using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>A person on foot, who moves the same on every machine.</summary>
    public sealed class Walker : IDisposable
    {
        public const int StepsPerSecond = 20;

        // The library takes one thread at a time here, so each call locks it.
        private readonly WalkerHandle handle;

        internal Walker(WalkerHandle made) { handle = made; }

        /// <summary>One step. The heading is degrees clockwise from north, and the pace is from 0 to 100, a run of 5 m a second.</summary>
        public Barrier Step(int heading, int pace)
        {
            lock (handle)
            {
                Check(isoterra_walker_step(handle, heading, Unsigned(pace, "a pace"), out Barrier barrier));
                return barrier;
            }
        }

        /// <summary>Where it stands.</summary>
        public Point Feet()
        {
            lock (handle)
            {
                Check(isoterra_walker_feet(handle, out Point feet));
                return feet;
            }
        }

        /// <summary>The point 1.7 m above its feet.</summary>
        public Point Eye()
        {
            lock (handle)
            {
                Check(isoterra_walker_eye(handle, out Point eye));
                return eye;
            }
        }

        /// <summary>Its world, its start and every step so far, of at most 24 hours.</summary>
        public byte[] Log()
        {
            lock (handle)
            {
                Check(isoterra_walker_log(handle, out IntPtr log, out UIntPtr count));
                return TakeArray<byte>(log, count);
            }
        }

        /// <summary>One that goes on by itself from here, to predict with or to rewind to.</summary>
        public Walker Clone()
        {
            lock (handle)
            {
                Check(isoterra_walker_clone(handle, out WalkerHandle copy));
                return new Walker(copy);
            }
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
