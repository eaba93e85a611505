"""All that is seen and clicked, in layers. Each may import only those to its left:

widgets  ◄  screens, table  ◄  flows  ◄  shell
"""
