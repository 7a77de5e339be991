<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="4097" rows="4097" cell="3" min-height="-12000" max-height="12000">
    <perlin name="ranges" seed="5" octaves="10" persistence="0.47" lacunarity="2.05" scale="3300" offset-east="0" offset-north="0" height="860" falloff="0.8" />
  </terrain>
  <bands name="bands" blend="0.9" rock-slope="37" rock-colour="#6f6b68">
    <band name="shore" colour="#b9ae8e" upper="0.235" />
    <band name="pasture" colour="#66883c" upper="0.31" />
    <band name="forest" colour="#39592f" upper="0.48" />
    <band name="fell" colour="#857c58" upper="0.66" />
    <band name="snow" colour="#f3f5f8" upper="1" />
  </bands>
  <water name="water" level="20" colour="#0f4560" clarity="25" />
  <sun name="sun" month="8" day="20" hour="16.8" latitude="61" haze="0.42" lights-map="false" />
  <camera name="inlet" field-of-view="42">
    <position x="2300" y="600" z="5900" />
    <rotation x="-7" y="20" z="0" />
  </camera>
</scene>
