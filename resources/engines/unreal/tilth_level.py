"""Builds a Tilth bundle into the open level of Unreal 5, in place of what it built before.

Python cannot make a Landscape, so the ground is a mesh. The log gives the numbers for importing ground/heights.png and the
weights in Landscape mode; once the level has a Landscape, building again leaves the mesh out.
"""

import json
import re
import struct
from pathlib import Path
from typing import Any, Sequence

import unreal

Entry = dict[str, Any]


# Unreal has centimetres, with X east, Y south and Z up, which is also how it imports glTF.
def place_of(numbers: Sequence[float], unit: float = 100) -> Any:
    return unreal.Vector(numbers[0] * unit, numbers[2] * unit, numbers[1] * unit)


def turn_of(numbers: Sequence[float]) -> Any:
    return unreal.Quat(-numbers[0], -numbers[2], -numbers[1], numbers[3])


def transform_of(position: Sequence[float], rotation: Sequence[float], scale: Sequence[float]) -> Any:
    return unreal.Transform(place_of(position), turn_of(rotation).rotator(), place_of(scale, 1))


def facing(rotation: Sequence[float]) -> Any:
    """Cameras and lights look along their X here, and along their -Z in Tilth."""
    turn = turn_of(rotation)
    return unreal.MathLibrary.make_rot_from_xz(turn.rotate_vector(unreal.Vector(0, -1, 0)), turn.rotate_vector(unreal.Vector(0, 0, 1)))


class Level:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: Entry = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
        self.name = "Tilth_" + re.sub("[^A-Za-z0-9]", "_", folder.name)
        self.actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
        self.meshes: dict[str, Any] = {}
        self.falling = {self.manifest["models"][node["model"]]["file"] for node in self.manifest["nodes"] if "body" in node and node["model"] >= 0}

    def build(self) -> None:
        has_landscape = False
        for actor in self.actors.get_all_level_actors():
            has_landscape = has_landscape or isinstance(actor, unreal.Landscape)
            if actor.actor_has_tag(self.name):
                self.actors.destroy_actor(actor)
        for part in ("ground", "water", "roads", "bridges"):
            if part in self.manifest and not (part == "ground" and has_landscape):
                component = self.add_mesh(part, self.manifest[part]["mesh"]).static_mesh_component
                if part in ("water", "roads"):
                    component.set_collision_profile_name("NoCollision")
        for plants in self.manifest["plants"]:
            if "list" in plants:
                self.add_plants(plants)
        placed: list[Any] = []
        for node in self.manifest["nodes"]:
            placed.append(self.add_node(node))
            if node["parent"] >= 0 and "body" not in node:
                keep = unreal.AttachmentRule.KEEP_WORLD
                placed[-1].root_component.set_mobility(unreal.ComponentMobility.MOVABLE)
                placed[-1].attach_to_actor(placed[node["parent"]], "", keep, keep, keep, False)
        self.add_daylight(self.manifest["sun"])
        if "ground" in self.manifest:
            self.explain_landscape(self.manifest["ground"])

    def spawn(self, kind: Any, name: str) -> Any:
        actor = self.actors.spawn_actor_from_class(kind, unreal.Vector(0, 0, 0))
        actor.set_actor_label(name)
        actor.set_folder_path(self.name)
        actor.tags = [self.name]
        return actor

    def mesh_of(self, file: str) -> Any:
        if file not in self.meshes:
            pipeline = unreal.InterchangeGenericAssetsPipeline()
            pipeline.mesh_pipeline.set_editor_property("combine_static_meshes", True)
            options = unreal.InterchangePipelineStackOverride()
            options.add_pipeline(pipeline)
            options.add_pipeline(unreal.InterchangeGLTFPipeline())
            task = unreal.AssetImportTask()
            task.filename = str(self.folder / file)
            task.destination_path = f"/Game/{self.name}/{file.removesuffix('.glb')}"
            task.automated = task.replace_existing = task.save = True
            task.options = options
            unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
            found = [asset for asset in task.get_objects() if isinstance(asset, unreal.StaticMesh)]
            if not found:
                raise RuntimeError(f"{file} gave no static mesh; see the log of its import")
            self.meshes[file] = found[0]
        return self.meshes[file]

    def add_mesh(self, name: str, file: str) -> Any:
        mesh = self.mesh_of(file)
        # A mesh that collides with its own triangles cannot fall.
        falls = file in self.falling
        flags = unreal.CollisionTraceFlag
        mesh.get_editor_property("body_setup").set_editor_property(
            "collision_trace_flag", flags.CTF_USE_DEFAULT if falls else flags.CTF_USE_COMPLEX_AS_SIMPLE)
        actor = self.spawn(unreal.StaticMeshActor, name)
        actor.static_mesh_component.set_static_mesh(mesh)
        return actor

    def add_plants(self, plants: Entry) -> None:
        model = self.manifest["models"][plants["model"]]
        actor = self.spawn(unreal.StaticMeshActor, f"{plants['layer']} {model['name']}")
        parts = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
        kind = unreal.HierarchicalInstancedStaticMeshComponent
        parts.add_new_subobject(unreal.AddNewSubobjectParams(parent_handle=parts.k2_gather_subobject_data_for_instance(actor)[0], new_class=kind))
        copies = actor.get_component_by_class(kind)
        copies.set_static_mesh(self.mesh_of(model["file"]))
        copies.set_collision_profile_name("NoCollision")
        rows = struct.iter_unpack("<9f", (self.folder / plants["list"]).read_bytes())
        copies.add_instances([transform_of(row[:3], row[3:7], (row[7],) * 3) for row in rows], False)

    def add_light(self, name: str, settings: Entry) -> Any:
        is_point = settings["range_m"] > 0
        actor = self.spawn(unreal.PointLight if is_point else unreal.DirectionalLight, name)
        light = actor.light_component
        light.set_mobility(unreal.ComponentMobility.MOVABLE)
        if is_point:
            light.set_editor_property("intensity_units", unreal.LightUnits.CANDELAS)
            light.set_editor_property("attenuation_radius", settings["range_m"] * 100)
        light.set_intensity(settings["energy"])
        light.set_light_color(unreal.LinearColor(*settings["colour"], 1))
        return actor

    def add_camera(self, name: str, lens: Entry) -> Any:
        actor = self.spawn(unreal.CameraActor, name)
        camera = actor.camera_component
        half = unreal.MathLibrary.deg_tan(lens["fov_deg"] / 2) * camera.aspect_ratio
        camera.set_field_of_view(2 * unreal.MathLibrary.deg_atan(half))
        if lens["ortho_height_m"] > 0:
            camera.set_projection_mode(unreal.CameraProjectionMode.ORTHOGRAPHIC)
            camera.set_ortho_width(lens["ortho_height_m"] * 100 * camera.aspect_ratio)
        return actor

    def add_node(self, node: Entry) -> Any:
        world = node["world"]
        if "light" in node or "camera" in node:
            actor = self.add_light(node["name"], node["light"]) if "light" in node else self.add_camera(node["name"], node["camera"])
            actor.set_actor_location_and_rotation(place_of(world["position"]), facing(world["rotation"]), False, False)
            return actor
        if node["model"] >= 0:
            actor = self.add_mesh(node["name"], self.manifest["models"][node["model"]]["file"])
        else:
            actor = self.spawn(unreal.StaticMeshActor, node["name"])
        scale = [own * inner for own, inner in zip(world["scale"], node.get("model_scale", (1, 1, 1)))]
        actor.set_actor_transform(transform_of(world["position"], world["rotation"], scale), False, False)
        if "body" in node:
            actor.static_mesh_component.set_mobility(unreal.ComponentMobility.MOVABLE)
            actor.static_mesh_component.set_simulate_physics(True)
            actor.static_mesh_component.set_mass_override_in_kg("", node["body"]["mass"], True)
        return actor

    def add_daylight(self, sun: Entry) -> None:
        present = self.actors.get_all_level_actors()
        if any(isinstance(actor, unreal.SkyAtmosphere) for actor in present):
            return  # The level has a daylight of its own.
        light = self.add_light("sun", {"range_m": 0, "energy": sun["energy"], "colour": (1, 1, 1)})
        light.set_actor_rotation(unreal.MathLibrary.make_rot_from_x(place_of(sun["towards"], -1)), False)
        self.spawn(unreal.SkyAtmosphere, "sky")
        self.spawn(unreal.SkyLight, "sky light").light_component.set_editor_property("real_time_capture", True)

    def explain_landscape(self, ground: Entry) -> None:
        numbers = ground["heightmap"]
        unreal.log(f"For a Landscape, import {self.folder / numbers['file']} at a location of 0, 0, {numbers['z_location_cm']:.2f} "
                   f"with a scale of {numbers['x_scale']:.4f}, {numbers['y_scale']:.4f}, {numbers['z_scale']:.4f}")
        for layer in ground["materials"]:
            unreal.log(f"Layer {layer['name']}: {self.folder / layer['weights']}")


if __name__ == "__main__":
    Level(Path(__file__).resolve().parent).build()
