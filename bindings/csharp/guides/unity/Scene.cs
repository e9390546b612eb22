// Plays the engine's part: a wall hides the player, then does not, and then the player leaves.
using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;

var profiles = new TextAsset { text = "{wary: 1, profiles: {guard: {senses: {eyes: {type: sight}}}}}" };
var world = new WaryWorld { profiles = profiles };
var guard = new WaryActor { team = "guards", profile = "guard" };
var player = new WaryActor { team = "thieves", name = "player", transform = { position = new Vector3(0, 0, 10) } };
var recorder = new WaryRecorder();
var log = new List<string>();
guard.StageChanged += (target, stage) => log.Add($"{world.World.Steps} {target?.name ?? "nobody"} {stage}");

Send(world, "Awake");
Send(guard, "OnEnable");
Send(player, "OnEnable");
Send(recorder, "Start");
foreach (float wall in new[] { 5, 5, 20 })
{
    Physics.WallAt = wall;
    Send(world, "FixedUpdate");
}
Send(player, "OnDisable");
Send(world, "FixedUpdate");
recorder.Save();
Send(world, "OnDestroy");
Send(guard, "OnDisable");

string story = string.Join(", ", log);
bool right = story == "3 player Aware, 4 nobody Unaware";
Console.WriteLine(
    right ? "The Unity components work against stand-ins" : $"FAILED: the Unity components gave: {story}");
return right ? 0 : 1;

static void Send(MonoBehaviour component, string message) =>
    component.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(component, null);
