<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
    <terrain name="terrain" columns="1025" rows="1025" cell="1" stretch="1" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="7" octaves="6" persistence="0.47" lacunarity="2" scale="270" offset-east="0" offset-north="0" height="130" falloff="1" warp="0.1" blend="add" strength="1" hidden="false" />
    <erosion name="erosion" method="rivers" style="custom" valleys="0.6" detail="1" deposition="0.5" rounding="0.3" talus="36" thermal="0.5" sea-level="0" keep-basins="false" seed="1" strata="0" bed-thickness="40" dip="2" dip-direction="90" blend="replace" strength="1" hidden="false" />
    <coast name="coast" level="0" reach="4" beach="0.2" cliff="0.7" blend="replace" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="42" rock-colour="#7d766c">
    <band name="sand" colour="#e2d3a2" upper="0.1" unit="share" height="0" />
    <band name="meadow" colour="#6a8a3c" upper="0.45" unit="share" height="0" />
    <band name="forest" colour="#587a36" upper="0.8" unit="share" height="0" />
    <band name="heath" colour="#7f8850" upper="1" unit="share" height="0" />
    <tint name="beach" colour="#e2d3a2" opacity="1" hidden="false">
      <mask name="shore" type="height" min="-1000" max="1.5" softness="1.5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    </tint>
  </bands>
  <water name="water" level="0" colour="#14527a" clarity="12" />
  <ground-material name="sward" source="grass" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0.6" painted-only="false" hidden="false" />
  <ground-material name="litter" source="forest-floor" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0.25" painted-only="false" hidden="false">
    <mask name="litter-noise" type="noise" min="0.15" max="10" softness="0.25" invert="false" scale="160" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="litter-height" type="height" min="8" max="65" softness="4" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </ground-material>
  <ground-material name="shore-sand" source="sand" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0" painted-only="false" hidden="false">
    <mask name="shore-sand-height" type="height" min="-1000" max="1.2" softness="1.2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </ground-material>
  <ground-material name="shingle" source="gravel" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0" painted-only="false" hidden="false">
    <mask name="shingle-water" type="water" min="0" max="0.5" softness="2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="shingle-height" type="height" min="1.5" max="1000" softness="1" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </ground-material>
  <ground-material name="crags" source="rock" tile-size="5" rotation="0" shuffle="true" colour="#f5ebdc" recolour="0" painted-only="false" hidden="false">
    <mask name="crags-slope" type="slope" min="41" max="90" softness="7" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="crags-height" type="height" min="-0.5" max="1000" softness="1" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </ground-material>
  <rivers name="rivers" hidden="false" min-area="1.5" width="14" depth="1" />
  <scatter name="trees" model="pine" pattern="random" density="260" spacing="3.5" row-spacing="6" direction="0" size="1.1" variation="0.3" lean="0" colour="#ffffff" seed="1" clumping="0" clump-size="40" on="" dry="true" clearance="0" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false">
    <mask name="inland" type="height" min="7" max="65" softness="4" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="gentle" type="slope" min="0" max="36" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="patches" type="noise" min="0.12" max="10" softness="0.2" invert="false" scale="160" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <species name="trees-oak" model="oak" weight="0.8" size="1" colour="#ffffff" hidden="false" />
    <species name="trees-birch" model="birch" weight="0.3" size="1" colour="#ffffff" hidden="false" />
  </scatter>
  <scatter name="palm-groves" model="palm" pattern="random" density="130" spacing="3" row-spacing="6" direction="0" size="1" variation="0.3" lean="0" colour="#ffffff" seed="1" clumping="0.9" clump-size="30" on="" dry="true" clearance="0" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false">
    <mask name="palm-groves-height" type="height" min="1" max="6" softness="1.5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <mask name="palm-groves-slope" type="slope" min="0" max="22" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </scatter>
  <scatter name="thickets" model="bush" pattern="random" density="130" spacing="1.5" row-spacing="6" direction="0" size="1.3" variation="0.45" lean="0" colour="#ffffff" seed="1" clumping="0.95" clump-size="22" on="sward,litter" dry="true" clearance="1.5" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false" />
  <scatter name="loose-stones" model="rock" pattern="random" density="110" spacing="1.5" row-spacing="6" direction="0" size="0.7" variation="0.6" lean="1" colour="#ffffff" seed="1" clumping="0.8" clump-size="15" on="crags,shingle" dry="true" clearance="0" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false" />
  <scatter name="tufts" model="grass" pattern="random" density="70000" spacing="0.1" row-spacing="6" direction="0" size="1.1" variation="0.3" lean="0.6" colour="#ffffff" seed="1" clumping="0.55" clump-size="3" on="sward" dry="true" clearance="0" range="50" painted-only="false" collides="never" trunk="0.35" hidden="false" />
  <sun name="sun" month="9" day="1" hour="15.8" latitude="45" haze="0.2" lights-map="false">
    <track name="daybreak" key="hour" keys="0=5.75 20=6.7" curve="linear" />
  </sun>
  <group name="village" hidden="false" locked="false">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <group name="inn" hidden="false" locked="false">
      <position x="246" y="4.9054" z="136" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <footing name="inn-yard" lift="0" pad-width="26" pad-depth="40" bank="33" />
      <entity name="floor" hidden="false" locked="false" model-up="declared" shape="hull" colour="#8a6540" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="0.1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.6" y="0.2" z="7.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="ceiling" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.3" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.6" y="0.2" z="7.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="back-wall" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-4" y="1.7" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.3" y="3.2" z="7.3" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="north-wall" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.7" z="-3.5" />
        <rotation x="0" y="0" z="0" />
        <scale x="8" y="3.2" z="0.3" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="south-wall" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.7" z="3.5" />
        <rotation x="0" y="0" z="0" />
        <scale x="8" y="3.2" z="0.3" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="front-left" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="4" y="1.7" z="2.175" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.3" y="3.2" z="2.95" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="front-right" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="4" y="1.7" z="-2.175" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.3" y="3.2" z="2.95" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="lintel" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="4" y="2.9" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.3" y="0.8" z="1.4" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-north" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="4.55" z="-2.05" />
        <rotation x="-30" y="0" z="0" />
        <scale x="9.4" y="0.4" z="4.95" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-south" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="4.55" z="2.05" />
        <rotation x="30" y="0" z="0" />
        <scale x="9.4" y="0.4" z="4.95" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-1" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.55" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="7.36" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-2" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.85" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="6.32" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-3" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="4.15" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="5.28" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-4" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="4.45" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="4.24" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-5" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="4.75" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="3.2" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-6" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="5.05" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="2.16" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-7" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="5.35" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="8.3" y="0.3" z="1.12" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <group name="hinge" hidden="false" locked="false">
        <position x="3.9" y="0.2" z="-0.7" />
        <rotation x="0" y="0" z="0" />
        <scale x="1" y="1" z="1" />
        <entity name="door" hidden="false" locked="false" model-up="declared" shape="hull" colour="#2f5a4a" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
          <position x="0" y="1.15" z="0.7" />
          <rotation x="0" y="0" z="0" />
          <scale x="0.08" y="2.3" z="1.4" />
          <model>
            <geometry>
              <mesh file="box" type="" scale="1" />
            </geometry>
          </model>
          <size x="0" y="0" z="0" />
          <spin x="0" y="0" z="0" />
          <velocity x="0" y="0" z="0" />
        </entity>
        <track name="door-swing" key="rotation" keys="14.5=0,0,0 16.5=0,-100,0" curve="smooth" />
      </group>
      <entity name="table" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-1" y="0.95" z="-2" />
        <rotation x="0" y="0" z="0" />
        <scale x="2.2" y="0.08" z="1.1" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="table-leg" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-1" y="0.55" z="-2" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.3" y="0.75" z="0.3" />
        <model>
          <geometry>
            <mesh file="cylinder" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="bench" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-1" y="0.45" z="-3" />
        <rotation x="0" y="0" z="0" />
        <scale x="2.2" y="0.5" z="0.4" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="glass" hidden="false" locked="false" model-up="declared" shape="hull" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-3.82" y="1.8" z="-1.4" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.04" y="1.4" z="2" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
        <material name="silver" diffuse="#e0e6e6" ambient="#ffffff" specular="#404040" emission="#000000" shininess="32" metallic="0" opacity="1" texture="" mirror="true" shader="" shader-values="" />
      </entity>
      <entity name="hearth" hidden="false" locked="false" model-up="declared" shape="hull" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-2.8" y="0.2" z="2.2" />
        <rotation x="0" y="0" z="0" />
        <scale x="1" y="1" z="1" />
        <model>
          <geometry>
            <mesh file="campfire" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
        <emitter name="flames" hidden="false" locked="false" preset="fire" rate="1" life="1" speed="1" size="1" spread="1" colour="#ffffff" seed="1" end-colour="#ffffff" end-size="1" picture="" frame-columns="1" frame-rows="1" collision="sink" bounce="0.4">
          <position x="0" y="0.2" z="0" />
          <rotation x="0" y="0" z="0" />
          <scale x="1" y="1" z="1" />
        </emitter>
        <light name="firelight" hidden="false" locked="false" type="point" colour="#ffa860" intensity="2" range="9" flicker="0.3" cone="60" softness="0.3" shadows="true">
          <position x="0" y="0.9" z="0" />
          <rotation x="0" y="0" z="0" />
        </light>
      </entity>
      <light name="lantern" hidden="false" locked="false" type="spot" colour="#ffe2b8" intensity="3" range="9" flicker="0" cone="130" softness="0.3" shadows="true">
        <position x="0" y="3.1" z="-1" />
        <rotation x="-90" y="0" z="0" />
      </light>
      <emitter name="chimney-smoke" hidden="false" locked="false" preset="smoke" rate="1" life="1" speed="1" size="2" spread="1" colour="#ffffff" seed="1" end-colour="#ffffff" end-size="1" picture="" frame-columns="1" frame-rows="1" collision="sink" bounce="0.4">
        <position x="-2.8" y="5.5" z="1.5" />
        <rotation x="0" y="0" z="0" />
        <scale x="1" y="1" z="1" />
      </emitter>
      <entity name="chimney" hidden="false" locked="false" model-up="declared" shape="hull" colour="#77706a" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-2.8" y="4.9" z="1.5" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.7" y="1.8" z="0.7" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="host" hidden="false" locked="false" model-up="declared" shape="hull" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="-1.2" y="0.2" z="0.6" />
        <rotation x="0" y="0" z="0" />
        <scale x="1" y="1" z="1" />
        <model>
          <geometry>
            <mesh file="figure" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <animation index="stand" state="loop" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
        <look-at name="welcome" target="hinge" yaw="180">
          <offset x="0" y="0" z="0" />
        </look-at>
      </entity>
      <room name="room" hidden="false" locked="false" wall="0.3">
        <position x="0" y="1.7" z="0" />
        <rotation x="0" y="0" z="0" />
        <size x="7.7" y="3" z="6.7" />
      </room>
      <portal name="portal" hidden="false" locked="false" width="1.4" height="2.3" shut="false">
        <position x="3.85" y="1.35" z="0" />
        <rotation x="0" y="90" z="0" />
      </portal>
    </group>
    <group name="cottage-1" hidden="false" locked="false">
      <position x="244" y="4.9054" z="149" />
      <rotation x="0" y="10" z="0" />
      <scale x="1" y="1" z="1" />
      <footing name="plot-1" lift="0" pad-width="0" pad-depth="0" bank="33" />
      <entity name="walls-1" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="6" y="3" z="4.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-of-1" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="2.6" z="0" />
        <rotation x="45" y="0" z="0" />
        <scale x="5.98" y="3.24" z="3.24" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-1-north" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="-1.3" />
        <rotation x="-45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-1-south" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="1.3" />
        <rotation x="45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="door-1" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="3" y="1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.1" y="2" z="1" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
    </group>
    <group name="cottage-2" hidden="false" locked="false">
      <position x="243" y="4.9054" z="123" />
      <rotation x="0" y="-12" z="0" />
      <scale x="1" y="1" z="1" />
      <footing name="plot-2" lift="0" pad-width="0" pad-depth="0" bank="33" />
      <entity name="walls-2" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="6" y="3" z="4.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-of-2" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="2.6" z="0" />
        <rotation x="45" y="0" z="0" />
        <scale x="5.98" y="3.24" z="3.24" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-2-north" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="-1.3" />
        <rotation x="-45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-2-south" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="1.3" />
        <rotation x="45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="door-2" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="3" y="1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.1" y="2" z="1" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
    </group>
    <group name="cottage-3" hidden="false" locked="false">
      <position x="226" y="7.5617" z="140" />
      <rotation x="0" y="25" z="0" />
      <scale x="1" y="1" z="1" />
      <footing name="plot-3" lift="0" pad-width="10" pad-depth="9" bank="33" />
      <entity name="walls-3" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="6" y="3" z="4.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-of-3" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="2.6" z="0" />
        <rotation x="45" y="0" z="0" />
        <scale x="5.98" y="3.24" z="3.24" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-3-north" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="-1.3" />
        <rotation x="-45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-3-south" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="1.3" />
        <rotation x="45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="door-3" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="3" y="1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.1" y="2" z="1" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
    </group>
    <group name="cottage-4" hidden="false" locked="false">
      <position x="228" y="15.9245" z="118" />
      <rotation x="0" y="-20" z="0" />
      <scale x="1" y="1" z="1" />
      <footing name="plot-4" lift="0" pad-width="10" pad-depth="9" bank="33" />
      <entity name="walls-4" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="1.1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="6" y="3" z="4.6" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="gable-of-4" hidden="false" locked="false" model-up="declared" shape="hull" colour="#eadfc8" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="2.6" z="0" />
        <rotation x="45" y="0" z="0" />
        <scale x="5.98" y="3.24" z="3.24" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-4-north" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="-1.3" />
        <rotation x="-45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="roof-4-south" hidden="false" locked="false" model-up="declared" shape="hull" colour="#9c4a32" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="0" y="3.7" z="1.3" />
        <rotation x="45" y="0" z="0" />
        <scale x="6.8" y="0.2" z="3.8" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
      <entity name="door-4" hidden="false" locked="false" model-up="declared" shape="hull" colour="#6b4a2f" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
        <position x="3" y="1" z="0" />
        <rotation x="0" y="0" z="0" />
        <scale x="0.1" y="2" z="1" />
        <model>
          <geometry>
            <mesh file="box" type="" scale="1" />
          </geometry>
        </model>
        <size x="0" y="0" z="0" />
        <spin x="0" y="0" z="0" />
        <velocity x="0" y="0" z="0" />
      </entity>
    </group>
  </group>
  <camera name="flight" hidden="false" locked="false" field-of-view="55" ortho-height="0">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <track name="path" key="position" keys="0=-420,190,60 4=-90,165,90 7=190,110,260 10=350,45,230 12.5=325,18,150 15=272,7.5,136 17.5=251,6.7,136 20=248,6.7,136" curve="smooth" />
    <look-at name="gaze" target="host" yaw="0">
      <offset x="0" y="1.3" z="0" />
    </look-at>
  </camera>
</scene>
