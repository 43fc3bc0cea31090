// A C# binding of libgravsim: plain P/Invoke, with no callbacks. Compile it, and Structs.cs, with
// unsafe code allowed. Each method is the C call of that name; see gravsim(3) and gravsim.h.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Gravsim
{
    public sealed class GravsimException : Exception
    {
        public readonly Status Status;
        internal GravsimException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>A constant world, which any number of runs may share.</summary>
    public sealed class World : SafeHandle
    {
        World() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.gs_world_free(handle);
            return true;
        }

        /// <summary>From a scenario's text. The files that it names lie beside the path.</summary>
        public static World Parse(string text, string path = null, params string[] overrides)
        {
            var pins = Array.ConvertAll(overrides,
                change => GCHandle.Alloc(Native.Utf8(change), GCHandleType.Pinned));
            try
            {
                Error error;
                var world = Native.gs_world_parse(Native.Utf8(text), Native.Utf8(path),
                    Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject()), (UIntPtr)pins.Length,
                    out error);
                Native.Check(!world.IsInvalid, ref error);
                return world;
            }
            finally
            {
                Array.ForEach(pins, pin => pin.Free());
            }
        }
    }

    /// <summary>One run, for one thread at a time. It keeps its world alive.</summary>
    public sealed unsafe class Sim : SafeHandle
    {
        public const uint None = uint.MaxValue;

        World world;
        Error error;

        Sim() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.gs_sim_free(handle);
            world.DangerousRelease();
            return true;
        }

        public static Sim Start(World world, int threads = 1)
        {
            Error error;
            var sim = Native.gs_sim_new(world, threads, out error);
            Native.Check(!sim.IsInvalid, ref error);
            bool held = false;
            world.DangerousAddRef(ref held);
            sim.world = world;
            return sim;
        }

        void Check(bool done) => Native.Check(done, ref error);

        public double Time => Native.gs_sim_time(this);
        public ulong Hash => Native.gs_sim_hash(this);
        public Viewpoint Viewpoint => Native.gs_sim_viewpoint(this);

        public void Step() => Check(Native.gs_sim_step(this, out error));

        public uint Find(Role role, string name) => Native.gs_sim_find(this, role, Native.Utf8(name));
        public BodyState Body(uint body) => Native.gs_sim_body(this, body);
        public Vec3 Facing(uint body) => Native.gs_sim_facing(this, body);
        public Pose Pose(uint item) => Native.gs_sim_pose(this, item);
        public Touch Cast(Ray ray, Among among) => Native.gs_sim_cast(this, ref ray, among);

        public string Name(Role role, uint id)
        {
            string name = Native.Text(Native.gs_sim_name(this, role, id));
            GC.KeepAlive(this);
            return name;
        }

        /// <summary>A copy of the last tick's events.</summary>
        public Event[] Events()
        {
            UIntPtr count;
            Event* first = Native.gs_sim_events(this, out count);
            var events = new Event[(int)count];
            for (int i = 0; i < events.Length; i++)
                events[i] = first[i];
            GC.KeepAlive(this);
            return events;
        }

        public uint Spawn(Role role, string text, string path = null)
        {
            uint id = Native.gs_sim_spawn(this, role, Native.Utf8(text), Native.Utf8(path), out error);
            Check(id != None);
            return id;
        }

        public void RemoveBody(uint body) => Check(Native.gs_sim_remove_body(this, body, out error));
        public void RemoveItem(uint item) => Check(Native.gs_sim_remove_item(this, item, out error));

        public void Enable(uint item, bool enabled) =>
            Check(Native.gs_sim_enable(this, item, enabled, out error));

        public void PlaceBody(uint body, Vec3 position, Vec3 velocity) =>
            Check(Native.gs_sim_place_body(this, body, position, velocity, out error));

        public void Move(uint item, Pose pose) => Check(Native.gs_sim_move(this, item, pose, out error));

        public void Control(uint body, Vec2 move, Press presses = 0, Vec2 look = default(Vec2),
                            double zoom = 0) =>
            Check(Native.gs_sim_control(this, body, move, look, zoom, presses, out error));

        public void Shoot(uint body, Vec3 velocity) =>
            Check(Native.gs_sim_shoot(this, body, velocity, out error));

        public void Spin(uint body, Vec3 spin) => Check(Native.gs_sim_spin(this, body, spin, out error));

        /// <summary>Fills as many points as fit, and returns how many the path has.</summary>
        public int Preview(uint body, Vec3 velocity, double duration, ShotPoint[] points,
                           Vec3? spin = null)
        {
            var unset = new Vec3(double.NaN, 0, 0);
            fixed (ShotPoint* first = points)
            {
                int count = (int)Native.gs_sim_preview(this, body, velocity, spin ?? unset, duration,
                    first, (UIntPtr)points.Length, out error);
                Check(count > 0);
                return count;
            }
        }

        /// <summary>Empty for a run that has failed.</summary>
        public byte[] Save()
        {
            var snapshot = new byte[(long)Native.gs_sim_save(this, null, UIntPtr.Zero)];
            Native.gs_sim_save(this, snapshot, (UIntPtr)snapshot.Length);
            return snapshot;
        }

        public void Restore(byte[] snapshot) =>
            Check(Native.gs_sim_restore(this, snapshot, (UIntPtr)snapshot.Length, out error));
    }

    static unsafe class Native
    {
        const string Library = "gravsim";
        const UnmanagedType Bool = UnmanagedType.U1;

        internal static byte[] Utf8(string text) =>
            text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        internal static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static void Check(bool done, ref Error error)
        {
            if (!done)
                fixed (byte* message = error.Message)
                    throw new GravsimException(error.Status, Text(message));
        }

        [DllImport(Library)]
        internal static extern World gs_world_parse(byte[] text, byte[] path, IntPtr[] overrides,
            UIntPtr count, out Error error);
        [DllImport(Library)]
        internal static extern void gs_world_free(IntPtr world);
        [DllImport(Library)]
        internal static extern Sim gs_sim_new(World world, int threads, out Error error);
        [DllImport(Library)]
        internal static extern void gs_sim_free(IntPtr sim);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_step(Sim sim, out Error error);

        [DllImport(Library)]
        internal static extern double gs_sim_time(Sim sim);
        [DllImport(Library)]
        internal static extern uint gs_sim_find(Sim sim, Role role, byte[] name);
        [DllImport(Library)]
        internal static extern byte* gs_sim_name(Sim sim, Role role, uint id);
        [DllImport(Library)]
        internal static extern BodyState gs_sim_body(Sim sim, uint body);
        [DllImport(Library)]
        internal static extern Vec3 gs_sim_facing(Sim sim, uint body);
        [DllImport(Library)]
        internal static extern Pose gs_sim_pose(Sim sim, uint item);
        [DllImport(Library)]
        internal static extern Viewpoint gs_sim_viewpoint(Sim sim);
        [DllImport(Library)]
        internal static extern Event* gs_sim_events(Sim sim, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Touch gs_sim_cast(Sim sim, ref Ray ray, Among among);
        [DllImport(Library)]
        internal static extern UIntPtr gs_sim_preview(Sim sim, uint body, Vec3 velocity, Vec3 spin,
            double duration, ShotPoint* points, UIntPtr capacity, out Error error);

        [DllImport(Library)]
        internal static extern uint gs_sim_spawn(Sim sim, Role role, byte[] text, byte[] path,
            out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_remove_body(Sim sim, uint body, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_remove_item(Sim sim, uint item, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_enable(Sim sim, uint item, [MarshalAs(Bool)] bool enabled,
            out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_place_body(Sim sim, uint body, Vec3 position,
            Vec3 velocity, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_move(Sim sim, uint item, Pose pose, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_control(Sim sim, uint body, Vec2 move, Vec2 look,
            double zoom, Press presses, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_shoot(Sim sim, uint body, Vec3 velocity, out Error error);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_spin(Sim sim, uint body, Vec3 spin, out Error error);

        [DllImport(Library)]
        internal static extern UIntPtr gs_sim_save(Sim sim, [Out] byte[] buffer, UIntPtr capacity);
        [DllImport(Library)] [return: MarshalAs(Bool)]
        internal static extern bool gs_sim_restore(Sim sim, byte[] buffer, UIntPtr size,
            out Error error);
        [DllImport(Library)]
        internal static extern ulong gs_sim_hash(Sim sim);
    }
}
