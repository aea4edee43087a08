// The few calls of foretick.h that a game starts with, as Unity and Godot take them: blittable
// structs, safe handles, and arrays that are used again each frame. Add others in the same way.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Foretick
{
    public struct Vec2
    {
        public double X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct State
    {
        uint tag;
        public byte Asleep, Grounded, IsCharacter;
        public ulong Id;
        public Vec2 Position, Velocity;
        public double Angle, AngularVelocity;
        public ulong Profile, UserData;

        internal static readonly uint Tag = Native.Tag<State>(75);
        internal static State Empty => new State { tag = Tag };
    }

    public sealed class ForetickException : Exception
    {
        public readonly int Status;

        internal ForetickException(int status, string message) : base(message) { Status = status; }
    }

    public sealed class World : IDisposable
    {
        readonly Native.Handle handle;

        /// A scene's or a snapshot's bytes, such as a TextAsset's, and perhaps a plug-in's path.
        public World(byte[] scene, string plugin = null)
        {
            Native.Check(Native.ft_rules_create(out var rules));
            using (rules)
            {
                if (plugin != null)
                    Native.Check(Native.ft_rules_load_plugin(rules, Encoding.UTF8.GetBytes(plugin + "\0")));

                var options = new Native.Options { Tag = Native.Tag<Native.Options>(8), Rules = rules.DangerousGetHandle() };
                Native.Check(Native.ft_parse_scene(scene, (UIntPtr)scene.Length, ref options, out handle));
            }
        }

        /// Equal on every machine that has taken the same steps.
        public ulong Hash
        {
            get
            {
                Native.Check(Native.ft_get_hash(handle, default(Native.Time), out var hash));
                return hash;
            }
        }

        public void Step() => Native.Check(Native.ft_world_step(handle));

        public void SetVelocity(ulong id, Vec2 velocity)
        {
            var action = new Native.SetVelocity { Tag = Native.Tag<Native.SetVelocity>(47), Id = id, Velocity = velocity };
            Native.Check(Native.ft_world_apply(handle, ref action));
        }

        public State Predict(ulong id, double ms)
        {
            var state = State.Empty;
            Native.Check(Native.ft_get_state(handle, new Native.Time { Amount = ms }, id, ref state));
            return state;
        }

        /// Gives the count. It makes a new array only when the old one is too short.
        public unsafe int ReadStates(ref State[] states)
        {
            fixed (State* items = states)
            {
                var buffer = new Native.Buffer { ItemTag = State.Tag, Items = (IntPtr)items, Capacity = (UIntPtr)states.Length };
                int status = Native.ft_read_states(handle, default(Native.Time), ref buffer);
                if (status == Native.ShortBuffer)
                {
                    states = new State[2 * (int)buffer.Count];
                    return ReadStates(ref states);
                }
                Native.Check(status);
                return (int)buffer.Count;
            }
        }

        public void Dispose() => handle.Dispose();
    }

    static class Native
    {
        const string Library = "foretick_c";
        public const int ShortBuffer = 11;

        public struct Time { public double Amount; public int Unit; }
        public struct Buffer { public uint ItemTag; public IntPtr Items; public UIntPtr Capacity, Count; }
        public struct Options { public uint Tag; public int Threads; public IntPtr Limits, Rules; }
        public struct SetVelocity { public uint Tag; public ulong Id; public Vec2 Velocity; }

        public sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;
            protected override bool ReleaseHandle() => ft_free(handle) == 0;
        }

        /// As FT_TAG, with the number from `ft_kind`.
        public static uint Tag<T>(uint kind) => kind << 16 | (uint)Marshal.SizeOf<T>();

        public static void Check(int status)
        {
            if (status != 0)
                throw new ForetickException(status, Marshal.PtrToStringUTF8(ft_error_message()));
        }

        [DllImport(Library)] static extern IntPtr ft_error_message();
        [DllImport(Library)] static extern int ft_free(IntPtr handle);
        [DllImport(Library)] public static extern int ft_rules_create(out Handle rules);
        [DllImport(Library)] public static extern int ft_rules_load_plugin(Handle rules, byte[] path);
        [DllImport(Library)] public static extern int ft_parse_scene(byte[] content, UIntPtr size, ref Options options, out Handle world);
        [DllImport(Library)] public static extern int ft_world_step(Handle world);
        [DllImport(Library)] public static extern int ft_world_apply(Handle world, ref SetVelocity action);
        [DllImport(Library)] public static extern int ft_get_hash(Handle view, Time at, out ulong hash);
        [DllImport(Library)] public static extern int ft_get_state(Handle view, Time at, ulong id, ref State state);
        [DllImport(Library)] public static extern int ft_read_states(Handle view, Time at, ref Buffer states);
    }
}
