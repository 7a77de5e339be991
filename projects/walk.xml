<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="257" rows="257" cell="0.5" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="3" octaves="4" persistence="0.45" lacunarity="2" scale="64" offset-east="0" offset-north="0" height="6" falloff="0" />
  </terrain>
  <bands name="bands" blend="1" rock-slope="90" rock-colour="#7d766c">
    <band name="meadow" colour="#7fa34a" upper="0.6" />
    <band name="heath" colour="#8f9a52" upper="1" />
  </bands>
  <entity name="farmer" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <model>
      <geometry>
        <mesh file="figure" type="" scale="1" />
      </geometry>
    </model>
    <size x="0" y="0" z="0" />
    <animation index="0" state="loop" />
    <spin x="0" y="0" z="0" />
  </entity>
  <group name="grove" hidden="false" locked="false">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <entity name="oak-1" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-15" y="-1.55" z="-16" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="oak" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="pine-2" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-24" y="-1.82" z="-10" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="pine" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="rock-3" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="0" y="-2.51" z="-26" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="rock" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="bush-4" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-25" y="-3.88" z="-31" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="bush" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="pine-5" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-29" y="-2.66" z="-10" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="pine" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="oak-6" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="5" y="-0.76" z="-17" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="oak" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="bush-7" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="21" y="-3.08" z="-32" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="bush" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="pine-8" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-16" y="0.06" z="-2" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="pine" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="rock-9" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="4" y="-0.41" z="-12" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="rock" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
    <entity name="oak-10" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3">
      <position x="-13" y="-3.04" z="-24" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <model>
        <geometry>
          <mesh file="oak" type="" scale="1" />
        </geometry>
      </model>
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
    </entity>
  </group>
</scene>
