<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tilth.Tilth</id>
  <name>Tilth</name>
  <summary>Shape terrains, arrange scenes and plan sensor networks</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>Shape land with layers, erosion and brushes, arrange a scene on it, run live physics, and export heightmaps and GLB for game engines.</p>
    <p>Or open a real field, get the fewest sensors that cover it and a gateway that hears them, simulate a season, and print the plan.</p>
  </description>
  <launchable type="desktop-id">tilth-editor.desktop</launchable>
  <provides>
    <binary>tilth</binary>
    <binary>tilth-editor</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
