// Prints what the binding assumes of gravsim.h, as C that compiles only if it is true.
using System;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Gravsim;

static class Layouts
{
    static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static void PrintEnum(Type type, string prefix)
    {
        foreach (object value in Enum.GetValues(type))
            Console.WriteLine($"VALUE({prefix}{Snake(value.ToString()).ToUpperInvariant()}, {value:D});");
    }

    static void PrintStruct(Type type, string name)
    {
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free(); // only if blittable
        Console.WriteLine($"SIZE({name}, {Marshal.SizeOf(type)});");
        const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        foreach (FieldInfo field in type.GetFields(all))
        {
            Type stored = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
            Console.WriteLine(
                $"MEMBER({name}, {Snake(field.Name)}, {Marshal.OffsetOf(type, field.Name)}, {Marshal.SizeOf(stored)});");
        }
    }

    static void Main()
    {
        foreach (Type type in typeof(Sim).Assembly.GetTypes())
        {
            var mirrors = type.GetCustomAttribute<MirrorsAttribute>();
            if (mirrors != null && type.IsEnum)
                PrintEnum(type, mirrors.Type);
            else if (mirrors != null)
                PrintStruct(type, mirrors.Type);
        }
    }
}
