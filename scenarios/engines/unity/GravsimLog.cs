// Writes where some objects are at each physics frame to game.csv, for `gravsim diff --axes unity`.
// Put it on any object of the scene. See gravsim-engines(7).
using System;
using System.IO;
using UnityEngine;

public class GravsimLog : MonoBehaviour
{
    public Transform[] bodies;

    StreamWriter file;
    int frame;

    void OnEnable()
    {
        frame = 0;
        file = new StreamWriter("game.csv");
        file.WriteLine("time,body,x,y,z");
    }

    // This runs before each physics step, so the first row is the start.
    void FixedUpdate()
    {
        double time = frame++ * (double)Time.fixedDeltaTime;
        foreach (Transform body in bodies) {
            Vector3 at = body.position;
            string name = body.name.Replace("\"", "\"\"");
            file.WriteLine(FormattableString.Invariant($"{time:F6},\"{name}\",{at.x:F6},{at.y:F6},{at.z:F6}"));
        }
    }

    void OnDisable()
    {
        file.Dispose();
    }
}
