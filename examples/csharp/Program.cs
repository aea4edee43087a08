// With no arguments, it throws a ball and says where that will land. With SCENE TICKS [PLUGIN], it
// steps a scene and prints its hash as `foretick run` does.

using System;
using System.IO;
using System.Text;
using Foretick;

static class Program
{
    const string Scene = @"{
      ""settings"": {""gravity"": [0, -10], ""bounds"": {""min"": [-50, 0], ""max"": [50, 50]}},
      ""entities"": [{""id"": 1, ""shape"": {""circle"": {""radius"": 0.5}}, ""position"": [0, 5]}]}";

    static int Main(string[] args)
    {
        try
        {
            return args.Length < 2 ? ThrowBall() : PrintHash(args);
        }
        catch (ForetickException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static int ThrowBall()
    {
        using (var world = new World(Encoding.UTF8.GetBytes(Scene)))
        {
            world.SetVelocity(1, new Vec2 { X = 3, Y = 4 });
            Vec2 foreseen = world.Predict(1, ms: 2000).Position;

            // What FixedUpdate or _PhysicsProcess would do.
            var states = new State[0];
            for (int tick = 0; tick < 120; tick++)
            {
                world.Step();
                world.ReadStates(ref states);
            }

            Vec2 real = states[0].Position;
            Console.WriteLine($"Foreseen at ({foreseen.X:F3}, {foreseen.Y:F3}), found at ({real.X:F3}, {real.Y:F3}).");
            return real.Equals(foreseen) && real.X > 3 ? 0 : 1;
        }
    }

    static int PrintHash(string[] args)
    {
        using (var world = new World(File.ReadAllBytes(args[0]), args.Length > 2 ? args[2] : null))
        {
            for (int tick = int.Parse(args[1]); tick > 0; tick--)
                world.Step();
            Console.WriteLine(world.Hash.ToString("x16"));
            return 0;
        }
    }
}
