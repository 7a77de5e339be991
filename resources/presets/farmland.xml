<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="0.5">
    <perlin name="noise" seed="2" octaves="3" persistence="0.3" scale="380" height="13"/>
    <erosion name="runoff" method="rivers" valleys="0.25" talus="8" rounding="1" detail="0" deposition="0.6"/>
    <smooth name="tillage" radius="18"/>
    <spline name="lane" points="-256,20 -100,8 0,0 120,-10 256,-20" width="5" colour="#a99c80" surface="gravel"/>
    <spline name="ditch" type="ditch" points="-38,-256 -25,-150" width="2" bank="35" grade="0" depth="0.8" colour="#4a5232"/>
  </terrain>
  <bands name="bands" blend="1">
    <band name="pasture" colour="#628a3a" upper="0.5"/>
    <band name="meadow" colour="#779444" upper="1"/>
    <tint name="wheat" colour="#c4a65a" opacity="1">
      <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((-218.8 27.6, -88.8 17.2, -74.4 137.2, -204.4 147.6, -218.8 27.6)), ((33.6 -224.8, 188.6 -237.2, 200.6 -137.2, 45.6 -124.8, 33.6 -224.8)), ((116.2 127, 236.2 117.4, 247 207.4, 127 217, 116.2 127)))"/>
    </tint>
    <tint name="ploughed" colour="#6e5239" opacity="1">
      <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((-78.8 16.4, 61.2 5.2, 75.6 125.2, -64.4 136.4, -78.8 16.4)), ((-246.4 -202.4, -46.4 -218.4, -35.6 -128.4, -235.6 -112.4, -246.4 -202.4)), ((-8.2 -110.4, 201.8 -127.2, 213.8 -27.2, 3.8 -10.4, -8.2 -110.4)))"/>
    </tint>
    <tint name="rapeseed" colour="#b5b83c" opacity="1">
      <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((-203.2 157.6, 106.8 132.8, 117 217.8, -193 242.6, -203.2 157.6)), ((-144.4 -109.6, -34.4 -118.4, -21.2 -8.4, -131.2 0.4, -144.4 -109.6)))"/>
    </tint>
  </bands>
  <scatter name="maize" model="maize" pattern="rows" spacing="0.45" row-spacing="1.5" direction="7" size="1.15" variation="0.15">
    <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((-75.44 19.16, 58.56 8.44, 72.24 122.44, -61.76 133.16, -75.44 19.16)), ((-4.84 -107.64, 199.16 -123.96, 210.44 -29.96, 6.44 -13.64, -4.84 -107.64)))"/>
  </scatter>
  <scatter name="orchard" model="oak" pattern="rows" spacing="11" row-spacing="13" direction="7" size="0.7" variation="0.15">
    <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((76.8 9, 216.8 -2.2, 230 107.8, 90 119, 76.8 9)))"/>
  </scatter>
  <scatter name="hedges" model="oak" density="420" spacing="3" size="1.3">
    <species name="hedges-bush" model="bush" weight="1.6" size="2.2"/>
    <species name="hedges-birch" model="birch" weight="0.3"/>
    <mask name="fields" type="polygon" softness="1" outline="MULTIPOLYGON (((-224.28 150.2, 245.72 112.6, 246.68 120.6, -223.32 158.2, -224.28 150.2)), ((-88.8 17.2, -79.8 16.48, -65.4 136.48, -74.4 137.2, -88.8 17.2)), ((-245.48 -110.6, -35.48 -127.4, -34.52 -119.4, -244.52 -102.6, -245.48 -110.6)), ((-243.2 -91.6, -153.2 -98.8, -142.4 -8.8, -232.4 -1.6, -243.2 -91.6)), ((-9.28 -119.4, 215.72 -137.4, 216.68 -129.4, -8.32 -111.4, -9.28 -119.4)))"/>
  </scatter>
  <ground-material name="sward" source="grass" recolour="0.85"/>
  <ground-material name="stubble" source="dry-grass" recolour="0.8">
    <mask name="stubble-polygon" type="polygon" softness="1" outline="MULTIPOLYGON (((-218.8 27.6, -88.8 17.2, -74.4 137.2, -204.4 147.6, -218.8 27.6)), ((33.6 -224.8, 188.6 -237.2, 200.6 -137.2, 45.6 -124.8, 33.6 -224.8)), ((116.2 127, 236.2 117.4, 247 207.4, 127 217, 116.2 127)))"/>
  </ground-material>
  <ground-material name="furrows" source="ploughed" tile-size="3" rotation="7" recolour="0.5">
    <mask name="furrows-polygon" type="polygon" softness="1" outline="MULTIPOLYGON (((-78.8 16.4, 61.2 5.2, 75.6 125.2, -64.4 136.4, -78.8 16.4)), ((-246.4 -202.4, -46.4 -218.4, -35.6 -128.4, -235.6 -112.4, -246.4 -202.4)), ((-8.2 -110.4, 201.8 -127.2, 213.8 -27.2, 3.8 -10.4, -8.2 -110.4)))"/>
  </ground-material>
  <scatter name="standing-wheat" model="wheat" dry="true" density="75000" spacing="0.2" variation="0.12" on="stubble" range="110"/>
  <scatter name="avenue" model="poplar" dry="true" pattern="rows" spacing="5" row-spacing="11" direction="4" size="1.2" variation="0.15">
    <mask name="avenue-polygon" type="polygon" softness="0" outline="POLYGON ((-256 11, -100 -1, -100 4, -256 16, -256 11))"/>
  </scatter>
  <scatter name="tufts" model="grass" dry="true" density="70000" spacing="0.1" lean="0.6" size="1.1" clumping="0.3" clump-size="3" on="sward" range="50"/>
  <sun name="sun" hour="16.3" month="8"/>
  <camera name="aerial" position="-150,120.0,250" rotation="-29,-25,0" field-of-view="38"/>
  <camera name="ground" position="-120,3.3,-9" rotation="0,-75,0" field-of-view="55"/>
</scene>
