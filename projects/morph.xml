<scene version="1">
  <entity name="plinth" shape="cylinder" size="1.8,0.1,1.8" position="0,0.05,0" colour="#c9cdd3"/>
  <entity name="morph" model="morph" position="0,0.9,0" clip="0" state="loop" spin="0,20,0" colour="#56b4e9"/>
</scene>
