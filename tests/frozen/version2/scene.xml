<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
    <terrain name="terrain" columns="65" rows="49" cell="12" stretch="1.3333333333333333" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="1" octaves="6" persistence="0.45" lacunarity="2" scale="400" offset-east="0" offset-north="0" height="60" falloff="0" warp="0" blend="add" strength="1" hidden="false" />
    <spline name="range" type="ridge" points="-300,200 0,120 300,220" heights="120 70 140" width="8" bank="33" grade="10" depth="2" colour="#6b655e" opacity="1" blend="replace" strength="1" hidden="false" />
    <spline name="dale" type="valley" points="-300,-100 300,-200" heights="" width="8" bank="33" grade="10" depth="20" colour="#6b655e" opacity="1" blend="replace" strength="1" hidden="false" />
    <erosion name="erosion" method="rivers" style="custom" valleys="1" detail="1" deposition="0.5" rounding="0.2" talus="40" thermal="0.5" sea-level="-10" keep-basins="true" seed="1" strata="0.4" bed-thickness="15" dip="2" dip-direction="90" blend="replace" strength="1" hidden="false">
      <hardness name="hardness" amount="4" hidden="false">
        <mask name="veins" type="noise" min="0" max="10" softness="0.2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      </hardness>
      <rain name="rain" amount="2" elsewhere="0.1" hidden="false">
        <mask name="high" type="height" min="0" max="1000" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      </rain>
    </erosion>
    <layer-group name="cold" blend="replace" strength="1" hidden="false">
      <mask name="upland" type="height" min="5" max="1000" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      <glacier name="glacier" snow-line="0.5" width="0.1" depth="0.1" ice="0.5" blend="replace" strength="1" hidden="false" />
      <snow name="snow" depth="2" snow-line="0.5" slides="38" drift="0.5" direction="60" blend="replace" strength="1" hidden="false" />
    </layer-group>
    <coast name="coast" level="-10" reach="10" beach="0.2" cliff="0.7" blend="replace" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="0" rock-slope="90" rock-colour="#7d766c">
    <band name="land" colour="#6f9449" upper="1" />
    <tint name="white" colour="#ffffff" opacity="0.8" hidden="false">
      <mask name="snowed" type="snow" min="0.5" max="100" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    </tint>
  </bands>
</scene>
