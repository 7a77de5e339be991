<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="2">
    <perlin name="noise" seed="1" octaves="4" scale="900" height="55" warp="0.2"/>
    <billow name="dales" seed="8" octaves="2" persistence="0.3" scale="1600" height="170" warp="0.3"/>
    <erosion name="streams" method="rivers" style="rolling" valleys="1.6" talus="22" rounding="0.6" detail="0.3" deposition="0.25" thermal="0.3"/>
    <stamp name="mere-basin" shape="mountain" east="-575" north="30" radius="130" height="11" roughness="0.2" blend="subtract"/>
  </terrain>
  <bands name="bands" blend="1" rock-slope="42">
    <band name="valley" colour="#587f38" upper="0.3"/>
    <band name="meadow" colour="#6f9040" upper="0.5"/>
    <band name="heath" colour="#86964a" upper="0.68"/>
    <band name="slope" colour="#969556" upper="0.85"/>
    <band name="summit" colour="#9c9262" upper="1"/>
  </bands>
  <ground-material name="sward" source="grass" recolour="0.8"/>
  <ground-material name="bents" source="dry-grass" recolour="0.6">
    <mask name="bents-curvature" type="curvature" min="1.5" max="100" softness="2" scale="300"/>
    <mask name="bents-noise" type="noise" min="0" max="10" softness="0.4" scale="90"/>
  </ground-material>
  <ground-material name="shingle" source="gravel">
    <mask name="shingle-water" type="water" min="0" max="0.5" softness="2.5"/>
  </ground-material>
  <ground-material name="outcrops" source="rock" tile-size="4">
    <mask name="outcrops-slope" type="slope" min="33" max="90" softness="6"/>
  </ground-material>
  <lake name="mere" east="-575" north="30"/>
  <rivers name="rivers" min-area="8" width="8" depth="0.8"/>
  <scatter name="copses" model="oak" dry="true" density="190" spacing="5" size="1.6" clumping="1" clump-size="260">
    <mask name="copses-curvature" type="curvature" min="-100" max="-2" softness="2" scale="400"/>
    <species name="copses-birch" model="birch" weight="0.35" size="0.9"/>
  </scatter>
  <scatter name="lone-trees" model="oak" dry="true" density="1.2" spacing="20" size="1.9" clearance="10"/>
  <scatter name="thickets" model="bush" dry="true" density="45" spacing="1.5" size="1.5" variation="0.45" clumping="1" clump-size="35" clearance="2"/>
  <scatter name="loose-stones" model="rock" dry="true" density="10" size="0.5" variation="0.6" lean="1" clumping="1" clump-size="20"/>
  <scatter name="tufts" model="grass" dry="true" density="70000" spacing="0.1" lean="0.6" size="1.1" clumping="0.55" clump-size="3" on="sward,bents" range="50" colour="#fff6dc"/>
  <sun name="sun" hour="16.4"/>
  <camera name="aerial" position="-900,190.0,250" rotation="-13,-60,0" field-of-view="48"/>
  <camera name="ground" position="-662,2.4,-6" rotation="2,-75,0" field-of-view="55"/>
</scene>
