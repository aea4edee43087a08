<tileset tilewidth="16" tileheight="16" objectalignment="bottom">
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
</tileset>
