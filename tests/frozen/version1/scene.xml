<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="33" rows="33" cell="6.25" min-height="-12000" max-height="12000">
    <elevation name="elevation" data="scene.data/e9dd26cf501377de.f32" columns="33" rows="33" cell="6.25" nodata="" exaggeration="1" offset="0" fill-voids="false" blend="add" strength="1" hidden="false" />
    <perlin name="noise" seed="1" octaves="6" persistence="0.45" lacunarity="2" scale="90" offset-east="0" offset-north="0" height="4" falloff="0" warp="0.2" blend="add" strength="1" hidden="false">
      <mask name="mask" type="slope" min="0" max="25" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    </perlin>
    <ridged name="ridged" seed="1" octaves="6" persistence="0.45" scale="500" height="2" warp="0.15" blend="add" strength="1" hidden="false" />
    <billow name="billow" seed="1" octaves="6" persistence="0.45" scale="500" height="2" warp="0.15" blend="add" strength="1" hidden="false" />
    <cellular name="cellular" seed="1" octaves="2" persistence="0.45" scale="200" height="2" warp="0.15" blend="add" strength="1" hidden="false" />
    <dunes name="dunes" seed="1" octaves="3" persistence="0.45" scale="90" height="1" warp="0.15" direction="60" blend="add" strength="1" hidden="false" />
    <stamp name="stamp" shape="mountain" east="0" north="0" radius="60" height="9" rotation="0" roughness="0.5" seed="1" data="" columns="2" rows="2" blend="add" strength="1" hidden="false" />
    <erosion name="erosion" valleys="1" detail="1" deposition="0.5" talus="40" thermal="0.5" sea-level="-12000" seed="1" blend="replace" strength="1" hidden="false" />
    <terrace name="terrace" step="3" sharpness="0.7" blend="replace" strength="1" hidden="false" />
    <curve name="curve" low="-50" high="100" bend="1.5" contrast="0" blend="replace" strength="1" hidden="false" />
    <clamp name="clamp" min="-20" max="40" softness="5" blend="replace" strength="1" hidden="false" />
    <smooth name="smooth" radius="12" blend="replace" strength="1" hidden="false" />
    <falloff name="falloff" start="0.5" end="1" level="2" squareness="0" blend="replace" strength="1" hidden="false" />
    <sculpt name="sculpt" blend="add" strength="1" hidden="false">
      <tile name="tile" data="scene.data/2cbdfa099b7d2e72.f32" column="0" row="0" grid-west="-100" grid-north="100" cell="6.25" />
    </sculpt>
    <spline name="spline" type="road" points="-80,-20 0,10 80,0" width="8" bank="33" grade="10" depth="2" colour="#6b655e" opacity="1" blend="replace" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="1" rock-slope="42" rock-colour="#7d766c">
    <band name="valley" colour="#4f7d43" upper="0.3" />
    <band name="meadow" colour="#7fa34e" upper="0.5" />
    <band name="heath" colour="#aeb068" upper="0.68" />
    <band name="slope" colour="#b29a6e" upper="0.85" />
    <band name="summit" colour="#d8cfbd" upper="1" />
    <tint name="tint" colour="#8a7a55" opacity="0.8" hidden="false" />
  </bands>
  <georeference name="georeference" crs="EPSG:32632" easting="500000" northing="5400000" />
  <photo name="photo" image="scene.data/43eb7f7f9320c919.png" east="0" north="0" width="200" depth="200" opacity="1" />
  <scatter name="scatter" model="pine" pattern="random" density="3" spacing="3" row-spacing="6" direction="0" size="1" variation="0.3" lean="0" colour="#ffffff" seed="1" hidden="false" />
  <water name="water" level="-5" colour="#14527a" clarity="8" />
  <sun name="sun" month="9" day="1" hour="15.5" latitude="45" haze="0.2" lights-map="false" />
  <field name="field" outline="MULTIPOLYGON(((-90 -90, 90 -90, 90 90, -90 90, -90 -90)))" />
  <exclusion name="exclusion" outline="MULTIPOLYGON(((0 0, 9 0, 9 9, 0 0)))" />
  <sensors name="sensors" radius="60" goal="count" count="4" coverage="100" layout="lloyd" weighting="map" setback="0" spacing="0" max-slope="90" min-margin="0" cost="300" seed="1">
    <sensor name="S001" east="-33.625144" north="17.551511" locked="false" />
    <sensor name="S002" east="57.06363" north="37.447555" locked="false" />
    <sensor name="S003" east="48.166305" north="-51.394937" locked="false" />
    <sensor name="S004" east="-32.050281" north="-59.378503" locked="false" />
  </sensors>
  <weight-map name="weight-map" data="scene.data/c272778ce500a26f.f32" columns="257" rows="257" width="200" depth="200" />
  <radio name="radio" frequency="868" antenna="1" power="14" gain="0" sensitivity="-124" gateway-power="14" gateway-gain="3" gateway-sensitivity="-130" crop-loss="10" fading="10" />
  <gateway name="gateway" east="22.051055107149296" north="-1.445523134432733" mast="3" cost="1500" />
  <canopy name="canopy" data="scene.data/c272778ce500a26f.f32" columns="257" rows="257" width="200" depth="200" hidden="false" />
  <soil name="soil" texture="silt-loam" crop="maize" sowing="90" irrigation="0" start-depletion="0" runoff="0.5" depth="0.3" noise="0.01" temperature-noise="0.2" interval="1" seed="1" cells="128" field-capacity="0.32" wilting-point="0.12" roots="0.8" easy-share="0.5" crop-factor="1.15" season-days="140" />
  <weather name="weather" data="scene.data/81447360dec40306.f32" start="2024-06-01" latitude="48.753" elevation="-7" wind-height="2" seed="1" mean-temperature="10" yearly-rain="650" />
  <group name="yard" hidden="false" locked="false">
    <position x="0" y="40" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <entity name="crate" hidden="false" locked="false" shape="box" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3" mass="5" friction="0.6" bounce="0.1">
      <position x="0" y="0" z="0" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
      <velocity x="0" y="0" z="0" />
      <material name="material" diffuse="#cccccc" ambient="#ffffff" specular="#404040" emission="#000000" shininess="32" opacity="0.5" texture="" />
    </entity>
  </group>
  <entity name="farmer" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3" mass="0" friction="0.6" bounce="0.1">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <model>
      <geometry>
        <mesh file="figure" type="" scale="1" />
      </geometry>
    </model>
    <size x="0" y="0" z="0" />
    <animation index="1" state="loop" />
    <spin x="0" y="0" z="0" />
    <velocity x="0" y="0" z="0" />
  </entity>
  <camera name="camera" hidden="false" locked="false" field-of-view="40" ortho-height="0">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
  </camera>
  <light name="light" hidden="false" locked="false" type="point" colour="#ffe2b8" intensity="2" range="15" flicker="0">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
  </light>
  <emitter name="emitter" hidden="false" locked="false" preset="fire" rate="1" life="1" speed="1" size="1" spread="1" colour="#ffffff" seed="1">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
  </emitter>
  <wind name="wind">
    <velocity x="2" y="0" z="0" />
  </wind>
  <sky name="sky" />
  <point-mass name="a" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
    <position x="0" y="60" z="0" />
    <velocity x="0" y="0" z="0" />
  </point-mass>
  <point-mass name="b" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
    <position x="2" y="60" z="4" />
    <velocity x="0" y="0" z="0" />
  </point-mass>
  <point-mass name="c" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
    <position x="4" y="60" z="16" />
    <velocity x="0" y="0" z="0" />
  </point-mass>
  <spring name="spring" from="a" to="b" length="1" stiffness="3" damping="0" />
  <surface name="surface" a="a" b="b" c="c" hardness="100000" damping="200" thickness="0.1" friction="1" colour="#56b4e9" />
  <joint name="joint" hidden="false" locked="false" from="crate" to="" type="hinge">
    <position x="2" y="40" z="0" />
    <rotation x="90" y="0" z="0" />
  </joint>
  <force-field name="force-field" kind="gravity">
    <vector x="0" y="-9.81" z="0" />
    <min x="0" y="0" z="0" />
    <max x="0" y="0" z="0" />
  </force-field>
  <physics name="physics" step="0.004" variable="false" />
  <law name="motion" enabled="true" parameters="integrator=verlet" />
  <law name="gravity" enabled="true" parameters="" />
  <law name="springs" enabled="true" parameters="" />
  <law name="rigid" enabled="true" parameters="friction=1" />
  <law name="warp" enabled="true" parameters="factor=9" />
  <entity name="flag" hidden="false" locked="false" shape="hull" colour="#ffffff" next-clip="-1" next-at="2" fade="0.3" mass="0" friction="0.6" bounce="0.1">
    <position x="0" y="0" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <include file="flag.xml" />
    <size x="0" y="0" z="0" />
    <spin x="0" y="0" z="0" />
    <velocity x="0" y="0" z="0" />
  </entity>
  <almanac year="2026" />
</scene>
