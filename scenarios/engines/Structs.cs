// The structures of gravsim.h that the binding mirrors. All are blittable, so a C bool is a byte.
using System;

#pragma warning disable 169, 649 // only the library writes the private fields

namespace Gravsim
{
    /// <summary>The C type that a struct stands for. Its fields have the members' names.</summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum)]
    public sealed class MirrorsAttribute : Attribute
    {
        public readonly string Type;
        public MirrorsAttribute(string type) { Type = type; }
    }

    [Mirrors("GS_")]
    public enum Role { Attractor, Obstacle, Zone, Goal, CameraZone, Body, Group, Kind, Shot, Teleporter, Counter }

    [Mirrors("GS_")]
    public enum Status { Ok, BadInput, NoMemory, SystemFault }

    [Mirrors("GS_EVENT_")]
    public enum EventKind
    {
        Contact, Land, Jump, Rest, Enter, Leave, Teleport, Impulse, Enable, Disable, Arrive,
        Unreachable, Shot, Goal, Crush, Launch, Collect, Checkpoint, Respawn, Start,
        Notice, GiveUp, Return, Patrol
    }

    [Mirrors("GS_POINT_")]
    public enum PointKind { Plain, Start, Contact, Rest, Goal, End }

    [Flags, Mirrors("GS_AMONG_")]
    public enum Among : uint { Solids = 1, Zones = 2, Goals = 4, CameraZones = 8, Bodies = 16 }

    [Flags, Mirrors("GS_PRESS_")]
    public enum Press : uint { Jump = 1, Use = 2, Release = 4 }

    [Mirrors("gs_vec2")]
    public struct Vec2
    {
        public double X, Y;
        public Vec2(double x, double y) { X = x; Y = y; }
    }

    [Mirrors("gs_vec3")]
    public struct Vec3
    {
        public double X, Y, Z;
        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    [Mirrors("gs_quat")]
    public struct Quat
    {
        public double X, Y, Z, W;
    }

    [Mirrors("gs_pose")]
    public struct Pose
    {
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Scale;
    }

    [Mirrors("gs_body_state")]
    public unsafe struct BodyState
    {
        public Vec3 Position, Velocity, Gravity, Up;
        public uint Attractor, Ground;
        byte resting;
        public double OutOfGravity;
        public Vec3 Spin;
        public Quat Orientation;
        fixed ulong reserved[4];

        public bool Resting => resting != 0;
    }

    [Mirrors("gs_event")]
    public unsafe struct Event
    {
        public EventKind Kind;
        public uint Body;
        IntPtr with; // the run's own text; Sim.Name gives a copy
        public double Time;
        public Vec3 Position;
        UIntPtr order;
        public uint Other;
        public Role OtherRole;
        public Vec3 Normal;
        public double Impulse;
        fixed ulong reserved[2];
    }

    [Mirrors("gs_shot_point")]
    public struct ShotPoint
    {
        public PointKind Kind;
        public uint Body;
        IntPtr with;
        public double Time, Length;
        public long Steps;
        public Vec3 Position, Heading, StruckPosition, StruckHeading;
    }

    [Mirrors("gs_ray")]
    public struct Ray
    {
        public Vec3 From, Delta;
        public double Radius;
    }

    [Mirrors("gs_touch")]
    public struct Touch
    {
        byte found;
        public uint Item, Body;
        public double Fraction, Gap;
        public Vec3 Point, Normal;

        public bool Found => found != 0;
    }

    [Mirrors("gs_viewpoint")]
    public struct Viewpoint
    {
        public Vec3 Position, Forward, Up;
        public double Fov;
    }

    [Mirrors("gs_error")]
    unsafe struct Error
    {
        public Status Status;
        IntPtr key;
        UIntPtr cause;
        public fixed byte Message[1024];
    }
}
