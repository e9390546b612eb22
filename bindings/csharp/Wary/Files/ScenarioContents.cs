using System;
using System.Collections.Generic;
using System.Numerics;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // What a scenario holds: its cast, its level and its expectations.
    public sealed unsafe partial class ScenarioPlayer
    {
        /// <summary>The actor that has, or last had, this name; none if there has been no such actor.</summary>
        public ActorId IdOf(string name)
        {
            using var arena = new Arena();
            return (ActorId)wary_player_id(Handle, arena.Text(name));
        }

        /// <summary>The name of an actor, removed or not, or "?1" and the like; "" for any other id.</summary>
        public string NameOf(ActorId actor) => Utf8.Read(wary_player_name(Handle, (ulong)actor))!;

        /// <summary>Every actor's name, those that the script spawns included.</summary>
        public IReadOnlyList<string> GetCast() =>
            Lists.Until(null, index => Utf8.Read(wary_player_cast_at(Handle, index)))!;

        /// <summary>
        /// While it is taken, the actor ignores its path and its script, so that the host can play it.
        /// </summary>
        public void Take(string name, bool taken = true)
        {
            RefuseForRecording("hand over an actor");
            using var arena = new Arena();
            WaryException.Check(wary_player_take(Handle, arena.Text(name), taken ? 1 : 0), $"cannot take \"{name}\"");
        }

        /// <summary>Where the script alone would have an actor in the next step, had it never been taken.</summary>
        public ActorPose GetScriptedPose(string name)
        {
            RefuseForRecording("hand over an actor");
            using var arena = new Arena();
            ActorPose pose;
            int status = wary_player_scripted_pose(Handle, arena.Text(name), (wary_pose*)&pose, (uint)sizeof(ActorPose));
            WaryException.Check(status, $"cannot find where the script has \"{name}\"");
            return pose;
        }

        /// <summary>
        /// Gives a taken actor back, with the pose, path and fields that the script alone would have given it by now.
        /// </summary>
        public void HandBack(string name)
        {
            RefuseForRecording("hand over an actor");
            using var arena = new Arena();
            WaryException.Check(wary_player_hand_back(Handle, arena.Text(name)), $"cannot hand back \"{name}\"");
        }

        /// <summary>Whom an actor that reacts pursues now, if anyone, and how near it comes to him.</summary>
        public (ActorId Target, double Reach) GetPursuit(ActorId actor)
        {
            double reach;
            var target = (ActorId)wary_player_pursued(Handle, (ulong)actor, &reach);
            return (target, reach);
        }

        /// <summary>The points of the path that an actor is on, if any.</summary>
        public Vec3[] GetPath(ActorId actor)
        {
            uint count = 0;
            double* points = wary_player_path(Handle, (ulong)actor, &count);
            return new Span<Vec3>(points, points == null ? 0 : (int)count).ToArray();
        }

        public IReadOnlyList<OccluderId> GetOccluders() =>
            Lists.Until(OccluderId.None, index => (OccluderId)wary_player_occluder_at(Handle, index));

        public IReadOnlyList<ZoneId> GetZones() =>
            Lists.Until(ZoneId.None, index => (ZoneId)wary_player_zone_at(Handle, index));

        public IReadOnlyList<LampId> GetLamps() =>
            Lists.Until(LampId.None, index => (LampId)wary_player_lamp_at(Handle, index));

        public IReadOnlyList<LinkId> GetLinks() =>
            Lists.Until(LinkId.None, index => (LinkId)wary_player_link_at(Handle, index));

        /// <summary>The triangles of one of the level's meshes, or null.</summary>
        public MeshData? GetMesh(MeshId mesh)
        {
            wary_mesh_def* def = wary_player_mesh(Handle, (ulong)mesh);
            return def == null ? null : new MeshData(
                new Span<Vector3>(def->vertices, (int)def->vertex_count).ToArray(),
                new Span<int>(def->indices, 3 * (int)def->triangle_count).ToArray());
        }

        /// <summary>The file's expectations, and how each has turned out so far.</summary>
        public IReadOnlyList<Expectation> GetExpectations()
        {
            var list = new List<Expectation>();
            Expectation next;
            while (wary_player_expectation(
                Handle, (uint)list.Count, (wary_expectation*)&next, (uint)sizeof(Expectation)) == WARY_OK)
                list.Add(next);
            return list;
        }
    }
}
