<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
    <terrain name="terrain" columns="49" rows="49" cell="8" stretch="1" min-height="-12000" max-height="12000">
    <elevation name="elevation" data="scene.data/7d8252c60f58dd75.f32" columns="49" rows="49" cell="8" nodata="-9999" exaggeration="1" offset="0" fill-voids="false" detail="0" blend="add" strength="1" hidden="false" />
    <perlin name="noise" seed="1" octaves="6" persistence="0.45" lacunarity="2" scale="90" offset-east="0" offset-north="0" height="2" falloff="0" warp="0" blend="add" strength="1" hidden="false">
      <mask name="brushed" type="painted" min="0" max="25" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false">
        <tile name="tile-2" data="scene.data/8e10b28b0c0cd075.f32" column="0" row="0" grid-west="-192" grid-north="192" cell="8" />
      </mask>
    </perlin>
    <ridged name="ridges" seed="1" octaves="6" persistence="0.45" scale="120" height="1" warp="0.15" blend="add" strength="1" hidden="false" />
    <billow name="billows" seed="1" octaves="6" persistence="0.45" scale="120" height="1" warp="0.15" blend="add" strength="1" hidden="false" />
    <cellular name="cells" seed="1" octaves="2" persistence="0.45" scale="120" height="1" warp="0.15" blend="add" strength="1" hidden="false" />
    <dunes name="dunes" seed="1" octaves="3" persistence="0.45" scale="90" height="1" warp="0.15" direction="60" blend="add" strength="1" hidden="false" />
    <white-noise name="grit" seed="1" grain="1" height="0.1" blend="add" strength="1" hidden="false" />
    <stamp name="hill" shape="mountain" east="-109" north="-100" radius="60" height="25" rotation="0" roughness="0.5" seed="1" data="" columns="2" rows="2" blend="add" strength="1" hidden="false" />
    <erosion name="erosion" method="rivers" style="custom" valleys="0.3" detail="1" deposition="0.5" rounding="0.2" talus="15" thermal="0.5" sea-level="-12000" keep-basins="false" seed="1" strata="0" bed-thickness="40" dip="2" dip-direction="90" blend="replace" strength="1" hidden="false">
      <hardness name="granite" amount="2" hidden="false" />
      <rain name="rain" amount="1" elsewhere="0.5" hidden="false">
        <mask name="uplands" type="height" min="0" max="100" softness="2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      </rain>
    </erosion>
    <layer-group name="cold" blend="replace" strength="0.3" hidden="false">
      <glacier name="glacier" snow-line="0.5" width="0.1" depth="0.1" ice="0.5" blend="replace" strength="1" hidden="false" />
      <snow name="snow" depth="0.5" snow-line="0.5" slides="15" drift="0.5" direction="60" blend="replace" strength="1" hidden="false" />
    </layer-group>
    <terrace name="terrace" step="3" sharpness="0.7" blend="replace" strength="0.3" hidden="false" />
    <curve name="curve" low="-10" high="30" bend="1.5" contrast="0" blend="replace" strength="0.2" hidden="false" />
    <clamp name="clamp" min="-5" max="20" softness="5" blend="replace" strength="1" hidden="false" />
    <coast name="coast" level="-3" reach="4" beach="0.2" cliff="0.7" blend="replace" strength="1" hidden="false" />
    <smooth name="smooth" radius="12" blend="replace" strength="0.5" hidden="false" />
    <falloff name="falloff" start="0.5" end="1" level="-3" squareness="0" blend="replace" strength="0.3" hidden="false" />
    <sculpt name="sculpt" blend="add" strength="1" hidden="false">
      <tile name="tile" data="scene.data/fa400e7bbf63fd6a.f32" column="0" row="0" grid-west="-192" grid-north="192" cell="8" />
    </sculpt>
    <spline name="road" type="road" width="8" bank="33" grade="3" depth="2" colour="#6b655e" surface="" opacity="1" joins="true" points="-170,60 -40,30 60,-60 170,-70" heights="" widths="" banks="" tilts="" bridges="" blend="replace" strength="1" hidden="false" />
    <spline name="track" type="road" width="8" bank="33" grade="2" depth="2" colour="#6b655e" surface="" opacity="1" joins="true" points="-40,30 -60,90 -20,150" heights="" widths="" banks="" tilts="" bridges="" blend="replace" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="1" rock-slope="42" rock-colour="#7d766c">
    <band name="valley" colour="#4f7d43" upper="0.3" unit="share" height="0" />
    <band name="meadow" colour="#7fa34e" upper="0.5" unit="share" height="0" />
    <band name="heath" colour="#aeb068" upper="0.68" unit="share" height="0" />
    <band name="slope" colour="#b29a6e" upper="0.85" unit="share" height="0" />
    <band name="summit" colour="#d8cfbd" upper="1" unit="share" height="0" />
    <tint name="dry" colour="#c08040" opacity="0.8" hidden="false">
      <mask name="slopes" type="slope" min="3" max="12" softness="2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    </tint>
  </bands>
  <georeference name="georeference" crs="EPSG:32632" easting="500000" northing="5400000" />
  <photo name="photo" image="scene.data/bc18d1db01b5a3cd.png" east="-144" north="144" width="96" depth="96" opacity="1" />
  <field name="field" outline="MULTIPOLYGON(((-150 -150, 150 -150, 150 140, -150 150, -150 -150)))" attributes="" crop="usual" texture="usual" sowing="0" sensors="-1" irrigated="">
    <zone name="zone 1" outline="MULTIPOLYGON(((-60.197091 -150, -60.197091 -140.021899, -56.871057 -140.021899, -56.871057 -130.043798, -53.545023 -130.043798, -53.545023 -123.391731, -50.21899 -123.391731, -50.21899 -116.739663, -46.892956 -116.739663, -46.892956 -110.087596, -43.566922 -110.087596, -43.566922 -103.435529, -40.240889 -103.435529, -40.240889 -96.783461, -36.914855 -96.783461, -36.914855 -90.131394, -33.588821 -90.131394, -33.588821 -83.479327, -30.262788 -83.479327, -30.262788 -80.153293, -26.936754 -80.153293, -26.936754 -73.501226, -23.61072 -73.501226, -23.61072 -66.849158, -20.284687 -66.849158, -20.284687 -63.523124, -16.958653 -63.523124, -16.958653 -56.871057, -13.632619 -56.871057, -13.632619 -53.545023, -10.306586 -53.545023, -10.306586 -50.21899, -6.980552 -50.21899, -6.980552 -43.566922, -3.654518 -43.566922, -3.654518 -40.240889, -0.328485 -40.240889, -0.328485 -36.914855, 2.997549 -36.914855, 2.997549 -33.588821, 6.323583 -33.588821, 6.323583 -30.262788, 9.649616 -30.262788, 9.649616 -26.936754, 12.97565 -26.936754, 12.97565 -23.61072, 16.301684 -23.61072, 16.301684 -20.284687, 19.627717 -20.284687, 19.627717 -16.958653, 22.953751 -16.958653, 22.953751 -13.632619, 26.279785 -13.632619, 26.279785 -10.306586, 29.605818 -10.306586, 29.605818 -6.980552, 32.931852 -6.980552, 32.931852 -3.654518, 36.257886 -3.654518, 36.257886 -0.328485, 39.583919 -0.328485, 39.583919 2.997549, 42.909953 2.997549, 42.909953 6.323583, 49.56202 6.323583, 49.56202 9.649616, 52.888054 9.649616, 52.888054 12.97565, 56.214088 12.97565, 56.214088 16.301684, 62.866155 16.301684, 62.866155 19.627717, 66.192189 19.627717, 66.192189 22.953751, 72.844256 22.953751, 72.844256 26.279785, 76.17029 26.279785, 76.17029 29.605818, 82.822357 29.605818, 82.822357 32.931852, 89.474425 32.931852, 89.474425 36.257886, 96.126492 36.257886, 96.126492 39.583919, 102.778559 39.583919, 102.778559 42.909953, 109.430627 42.909953, 109.430627 46.235987, 116.082694 46.235987, 116.082694 49.56202, 122.734761 49.56202, 122.734761 52.888054, 129.386829 52.888054, 129.386829 56.214088, 139.36493 56.214088, 139.36493 59.540121, 150 59.540121, 150 140, -150 150, -150 -150, -60.197091 -150)))" number="1" layers="yield" />
    <zone name="zone 2" outline="MULTIPOLYGON(((150 -150, 150 59.540121, 139.36493 59.540121, 139.36493 56.214088, 129.386829 56.214088, 129.386829 52.888054, 122.734761 52.888054, 122.734761 49.56202, 116.082694 49.56202, 116.082694 46.235987, 109.430627 46.235987, 109.430627 42.909953, 102.778559 42.909953, 102.778559 39.583919, 96.126492 39.583919, 96.126492 36.257886, 89.474425 36.257886, 89.474425 32.931852, 82.822357 32.931852, 82.822357 29.605818, 76.17029 29.605818, 76.17029 26.279785, 72.844256 26.279785, 72.844256 22.953751, 66.192189 22.953751, 66.192189 19.627717, 62.866155 19.627717, 62.866155 16.301684, 56.214088 16.301684, 56.214088 12.97565, 52.888054 12.97565, 52.888054 9.649616, 49.56202 9.649616, 49.56202 6.323583, 42.909953 6.323583, 42.909953 2.997549, 39.583919 2.997549, 39.583919 -0.328485, 36.257886 -0.328485, 36.257886 -3.654518, 32.931852 -3.654518, 32.931852 -6.980552, 29.605818 -6.980552, 29.605818 -10.306586, 26.279785 -10.306586, 26.279785 -13.632619, 22.953751 -13.632619, 22.953751 -16.958653, 19.627717 -16.958653, 19.627717 -20.284687, 16.301684 -20.284687, 16.301684 -23.61072, 12.97565 -23.61072, 12.97565 -26.936754, 9.649616 -26.936754, 9.649616 -30.262788, 6.323583 -30.262788, 6.323583 -33.588821, 2.997549 -33.588821, 2.997549 -36.914855, -0.328485 -36.914855, -0.328485 -40.240889, -3.654518 -40.240889, -3.654518 -43.566922, -6.980552 -43.566922, -6.980552 -50.21899, -10.306586 -50.21899, -10.306586 -53.545023, -13.632619 -53.545023, -13.632619 -56.871057, -16.958653 -56.871057, -16.958653 -63.523124, -20.284687 -63.523124, -20.284687 -66.849158, -23.61072 -66.849158, -23.61072 -73.501226, -26.936754 -73.501226, -26.936754 -80.153293, -30.262788 -80.153293, -30.262788 -83.479327, -33.588821 -83.479327, -33.588821 -90.131394, -36.914855 -90.131394, -36.914855 -96.783461, -40.240889 -96.783461, -40.240889 -103.435529, -43.566922 -103.435529, -43.566922 -110.087596, -46.892956 -110.087596, -46.892956 -116.739663, -50.21899 -116.739663, -50.21899 -123.391731, -53.545023 -123.391731, -53.545023 -130.043798, -56.871057 -130.043798, -56.871057 -140.021899, -60.197091 -140.021899, -60.197091 -150, 150 -150)))" number="2" layers="yield" />
  </field>
  <exclusion name="pond" outline="MULTIPOLYGON(((40 40, 120 40, 120 120, 40 120, 40 40)))" />
  <ground-material name="shingle" source="gravel" tile-size="30" rotation="0" shuffle="true" colour="#ffffff" recolour="0.3" painted-only="false" hidden="false">
    <mask name="hollows" type="height" min="-9" max="1" softness="2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
  </ground-material>
  <scatter name="stones" model="rock" pattern="random" density="6" spacing="3" row-spacing="6" direction="0" size="3" variation="0.3" lean="0" colour="#ffffff" seed="1" clumping="0" clump-size="40" on="" dry="true" clearance="0" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false" />
  <scatter name="trees" model="pine" pattern="random" density="12" spacing="3" row-spacing="6" direction="0" size="1" variation="0.3" lean="0" colour="#ffffff" seed="1" clumping="0.3" clump-size="40" on="" dry="true" clearance="0" range="0" painted-only="false" collides="never" trunk="0.35" hidden="false">
    <species name="birches" model="birch" weight="1" size="1" colour="#ffffff" hidden="false" />
  </scatter>
  <lake name="tarn" east="-60" north="-50" level="" hidden="false" />
  <rivers name="rivers" hidden="false" min-area="0.6" width="60" depth="3" />
  <water name="sea" level="-3" colour="#14527a" clarity="8" />
  <sun name="sun" month="9" day="1" hour="15.5" latitude="45" haze="0.2" lights-map="false" />
  <wind name="wind">
    <velocity x="2" y="0" z="0" />
  </wind>
  <sky name="sky">
    <model>
      <geometry>
        <skybox distance="1000">
          <image side="top" file="picture.png" />
          <image side="bottom" file="picture.png" />
          <image side="left" file="picture.png" />
          <image side="right" file="picture.png" />
          <image side="front" file="picture.png" />
          <image side="back" file="picture.png" />
        </skybox>
      </geometry>
    </model>
  </sky>
  <camera name="view" hidden="false" locked="false" field-of-view="40" ortho-height="0">
    <position x="0" y="42" z="9" />
    <rotation x="-8" y="0" z="0" />
  </camera>
  <group name="yard" hidden="false" locked="false">
    <position x="0" y="40" z="0" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <entity name="floor" hidden="false" locked="false" model-up="declared" shape="box" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="0" y="-0.1" z="0" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="14" y="0.2" z="8" />
      <spin x="0" y="0" z="0" />
      <velocity x="0" y="0" z="0" />
      <material name="paint" diffuse="#cccccc" ambient="#ffffff" specular="#ffffff" emission="#000000" shininess="2" metallic="0" opacity="1" texture="picture.png" mirror="false" shader="" shader-values="" />
    </entity>
    <entity name="farmer" hidden="false" locked="false" model-up="declared" shape="hull" colour="#ffffff" clip-at="0.3" next-clip="2" next-at="1" fade="8" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="0" y="0" z="3" />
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
      <reach name="grasp" bone="right_forearm" target="lamp" bones="2" limit="150" strength="1">
        <bend x="0" y="0" z="1" />
      </reach>
    </entity>
    <entity name="crate" hidden="false" locked="false" model-up="declared" shape="box" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="6.9" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="-2" y="0.7" z="0" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
      <velocity x="2" y="0" z="0" />
    </entity>
    <entity name="lid" hidden="false" locked="false" model-up="declared" shape="box" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="2" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="-2" y="1.9" z="0.3" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="0" y="0" z="0" />
      <spin x="0" y="0" z="0" />
      <velocity x="0" y="0" z="0" />
    </entity>
    <joint name="hinge" hidden="false" locked="false" from="crate" to="lid" type="hinge" start="0" min="0" max="0" motor-force="0" motor-speed="0" stiffness="0" damping="0" breaking-force="0">
      <position x="-2" y="1.3" z="0.5" />
      <rotation x="0" y="0" z="0" />
    </joint>
    <light name="lamp" hidden="false" locked="false" type="point" colour="#ffe2b8" intensity="2" range="6" flicker="0" cone="60" softness="0.3" shadows="true">
      <position x="1" y="2" z="2" />
      <rotation x="0" y="0" z="0" />
      <track name="dusk" key="intensity" keys="0=1 20=9" curve="smooth" />
    </light>
    <emitter name="fire" hidden="false" locked="false" preset="fire" rate="1" life="1" speed="1" size="1" spread="1" colour="#ffffff" seed="1" end-colour="#ffffff" end-size="1" picture="picture.png" frame-columns="1" frame-rows="1" collision="sink" bounce="0.4">
      <position x="2" y="0" z="1" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
    </emitter>
    <point-mass name="a" hidden="false" locked="false" mass="1" charge="0.5" radius="0.05" colour="#e69f00">
      <position x="3" y="0.3" z="0" />
      <velocity x="1" y="0" z="0" />
    </point-mass>
    <point-mass name="b" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
      <position x="4" y="0.3" z="1" />
      <velocity x="0" y="0" z="0" />
    </point-mass>
    <point-mass name="c" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
      <position x="5" y="0.6" z="-1" />
      <velocity x="0" y="0" z="0" />
    </point-mass>
    <point-mass name="d" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
      <position x="4" y="1" z="0" />
      <velocity x="0" y="0" z="0" />
    </point-mass>
    <spring name="spring" from="a" to="b" length="1" stiffness="100" damping="1" />
    <surface name="sail" a="a" b="b" c="c" hardness="500" damping="5" thickness="0.1" friction="1" colour="#56b4e9" />
    <point-mass name="bead" hidden="false" locked="false" mass="1" charge="0" radius="0.05" colour="#e69f00">
      <position x="-6" y="2" z="-3" />
      <velocity x="0" y="0" z="0" />
    </point-mass>
    <rail name="rail" hidden="false" locked="false" body="bead" points="-4,2,0 -2,0.5,0 0,0,0 2,0.5,0 4,2,0" closed="false" friction="0">
      <position x="-2" y="0" z="-3" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
    </rail>
    <rope name="rope" hidden="false" locked="false" length="1.6" radius="0.02" segments="6" pins="end" tied-to="lid" ties="start" mass="2" stiffness="200000" damping="2" friction="0.6" self-collision="true" colour="#c9a66b">
      <position x="-2" y="2.4" z="0.3" />
      <rotation x="0" y="0" z="0" />
      <end x="1" y="1" z="0" />
    </rope>
    <cloth name="cloth" hidden="false" locked="false" width="1" height="1" segments="6" bending="0.1" pins="top-left" tied-to="" ties="" mass="1" stiffness="2000" damping="1" friction="0.6" self-collision="true" colour="#c8452f">
      <position x="-1.5" y="2.5" z="2" />
      <rotation x="20" y="0" z="0" />
    </cloth>
    <jelly name="jelly" hidden="false" locked="false" segments="2" pins="" tied-to="" ties="" mass="99" stiffness="40000" damping="2" friction="0.8" self-collision="false" colour="#5fb85a">
      <position x="1" y="0.4" z="3" />
      <rotation x="0" y="0" z="10" />
      <size x="0.6" y="0.6" z="0.6" />
    </jelly>
    <liquid name="liquid" hidden="false" locked="false" segments="3" density="1000" viscosity="10" colour="#3d8fd1">
      <position x="2" y="0.5" z="-3" />
      <rotation x="0" y="0" z="0" />
      <size x="0.6" y="0.6" z="0.6" />
    </liquid>
    <vehicle name="car" hidden="false" locked="false" mass="90" throttle="0.5" steering="0" traction="600" top-speed="25" wheel-radius="0.15" travel="0.1" grip="0.9" shows-body="true" colour="#2f7d4f">
      <position x="-1" y="0.3" z="3.5" />
      <rotation x="0" y="0" z="0" />
      <size x="0.6" y="0.2" z="1" />
    </vehicle>
    <entity name="drone" hidden="false" locked="false" model-up="declared" shape="cone" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="0" y="0" z="0" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="0.7" y="0.7" z="0.7" />
      <spin x="0" y="0" z="0" />
      <velocity x="0" y="0" z="0" />
      <follow name="round" spline="" points="-3,40,0 0,41,0 3,40,0" drapes="false" lift="2" start="0" seconds="9" pace="even" turns="true" yaw="0" />
    </entity>
    <entity name="owl" hidden="false" locked="false" model-up="declared" shape="cone" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
      <position x="2" y="3" z="0" />
      <rotation x="0" y="0" z="0" />
      <scale x="1" y="1" z="1" />
      <size x="0.7" y="0.7" z="0.7" />
      <spin x="0" y="0" z="0" />
      <velocity x="0" y="0" z="0" />
      <look-at name="stare" target="drone" yaw="0">
        <offset x="0" y="0" z="0" />
      </look-at>
    </entity>
  </group>
  <entity name="hut" hidden="false" locked="false" model-up="declared" shape="box" colour="#ffffff" clip-at="0" next-clip="-1" next-at="2" fade="0.3" plants-feet="false" mass="0" friction="0.6" bounce="0.1" ragdoll="false">
    <position x="-20" y="3.0973" z="-110" />
    <rotation x="0" y="0" z="0" />
    <scale x="1" y="1" z="1" />
    <size x="9" y="9" z="9" />
    <spin x="0" y="0" z="0" />
    <velocity x="0" y="0" z="0" />
    <footing name="ground-floor" lift="0" pad-width="30" pad-depth="0" bank="33" />
    <room name="cell" hidden="false" locked="false" wall="0.3">
      <position x="0" y="0" z="0" />
      <rotation x="0" y="0" z="0" />
      <size x="8.8" y="8.8" z="8.8" />
    </room>
    <portal name="hatch" hidden="false" locked="false" width="1" height="2" shut="false">
      <position x="0" y="0" z="4.4" />
      <rotation x="0" y="0" z="0" />
    </portal>
  </entity>
  <target name="level" for="blender" folder="level" />
  <endless-land name="beyond" reach="300" blend="0.15" />
  <rockfall name="rockfall" east="-90" north="-85" radius="25" drop="20" count="40" size="1" density="2650" bounce="0.35" rolling="0.35" roughness="10" trees="true" seed="1" />
  <flood name="flood" seconds="20" rain="50" inflow="30" east="20" north="0" lasting="1" roughness="0.035" edges="open" cells="32" />
  <force-field name="earth" kind="gravity" formula="">
    <vector x="0" y="-9.81" z="0" />
    <min x="0" y="0" z="0" />
    <max x="0" y="0" z="0" />
  </force-field>
  <force-field name="charged" kind="electric" formula="">
    <vector x="1" y="0" z="0" />
    <min x="-9" y="30" z="-9" />
    <max x="9" y="50" z="9" />
  </force-field>
  <physics name="physics" step="0.01" variable="false" />
  <law name="motion" enabled="true" parameters="integrator=verlet" />
  <law name="gravity" enabled="true" parameters="" />
  <law name="electric" enabled="true" parameters="" />
  <law name="contact" enabled="true" parameters="hardness=1500000 damping=200 thickness=0 friction=0.6 depth=0.5" />
  <soil name="soil" texture="silt-loam" crop="wheat" sowing="110" irrigation="20" start-depletion="60" runoff="0.5" depth="0.3" noise="0.01" temperature-noise="0.2" interval="1" seed="1" cells="12" field-capacity="0.29" wilting-point="0.15" roots="1.25" easy-share="0.55" crop-factor="1.15" season-days="135" />
  <sensors name="sensors" radius="80" goal="count" count="4" coverage="100" layout="lloyd" layers="" least-per-field="1" weighting="map" setback="0" spacing="0" max-slope="90" min-margin="0" cost="300" seed="1">
    <sensor name="S001" east="-52.882226" north="51.347784" locked="true" depths="" reason="" attributes="" />
    <sensor name="S002" east="90.499151" north="33.400135" locked="false" depths="" reason="" attributes="" />
    <sensor name="S003" east="95.65294" north="-96.453562" locked="false" depths="" reason="" attributes="" />
    <sensor name="S004" east="-36.7725" north="-91.041685" locked="false" depths="" reason="" attributes="" />
  </sensors>
  <weight-map name="weight-map" data="scene.data/128f48a9ad8c3d8f.f32" columns="257" rows="257" width="384" depth="384" east="0" north="0" />
  <map-layer name="yield" data="scene.data/128f48a9ad8c3d8f.f32" columns="257" rows="257" width="384" depth="384" east="0" north="0" unit="" classes="" origin="yield.tif: a raster" />
  <handover name="handover" title="Plan" date="" units="metric" depths="0.3" currency="" sensor-yearly="20" gateway-yearly="0" />
  <gateway-site name="barn" east="-120" north="60" highest-mast="20" />
  <radio name="radio" region="auto" frequency="868" antenna="1" power="14" gain="0" sensitivity="-124" payload="11" interval="15" gateway-power="14" gateway-gain="3" gateway-sensitivity="-130" crop-loss="10" fading="10" />
  <canopy name="canopy" data="scene.data/0c4aef510cd34b3a.f32" columns="257" rows="257" width="384" depth="384" east="0" north="0" hidden="false" />
  <gateway name="gateway" east="0" north="-1.4455665396526456" mast="3" cost="1500" />
  <weather name="weather" data="scene.data/355944574efb7785.f32" start="2024-05-01" latitude="48.753" elevation="4" wind-height="2" seed="1" mean-temperature="10" yearly-rain="650" />
  <readings name="readings" depth="0.3">
    <probe-log name="S001 log" sensor="S001" east="-52.882226" north="51.347784" data="scene.data/140e21c078774da4.log" rulings="" />
    <probe-log name="well log" sensor="well" east="40" north="30" data="scene.data/fa5b7672f27675ff.log" rulings="" />
    <probe-log name="ford log" sensor="ford" east="-60" north="-30" data="scene.data/3b863877628fb235.log" rulings="" />
  </readings>
</scene>
