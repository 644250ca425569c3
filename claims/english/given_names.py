"""Common given names, to tell a person from a project where a label is a bare word.

Names that are also words, places or tools (Mark, May, Austin, Julia) are left out.
"""

_NAMES = frozenset(
    """
    aaron abdul abhishek abigail adam aditi aditya adrian adriana ahmad ahmed aiden aisha akira alan
    albert alberto alejandra alejandro alessandro alex alexander alexandra alexei alfie ali alice
    alicia alina alison amanda amara amelia amina amir amit amy ana ananya anders andre andrea
    andreas andrei andres andrew andy angela anika anil anita anjali ankit ann anna anne annie
    anthony anton antonio anya arjun arthur arun asha ashley astrid ava ayesha barbara beatriz becky
    ben benjamin beth bianca bilal bob boris brad brandon brenda brendan brian bruce bruno bryan
    caitlin caleb cameron camila camille carl carla carlos carmen carol caroline catherine cecilia
    chad charles charlie charlotte chen cheryl chiara chloe chris christian christina christine
    christopher cindy claire clara claudia colin connor craig cristina cynthia dan dana daniel
    daniela danielle danny darren dave david debbie deborah deepa deepak denise dennis derek diana
    diane diego dimitri divya dmitri dominic donna doug dylan eduardo edward elaine eleanor elena
    eli elif elijah elisa elizabeth ella ellen ellie elsa emil emilia emily emma enrique eric erica
    erik erin esther ethan eva evan evelyn fabian farah farid fatima felipe felix fernanda fernando
    finn fiona francesca francesco francis francisco fred freya gabriel gabriela gareth gary gaurav
    gavin gemma geoff george gina giovanni giulia gloria gordon graham greg greta gustavo hamza hana
    hannah hans harriet harry hassan heather hector heidi helen helena henrik henry hiro hiroshi
    holly howard hugh hugo hussein ian ibrahim igor imran ines ingrid irene irina isaac isabel
    isabella isla ivan jack jackie jacob jacqueline jake jakub jamal james jamie jane janet jared
    jasmine jason javier jean jeff jen jennifer jenny jens jeremy jerry jess jesse jessica jill jim
    jimmy jin jo joan joanna joao joe joel johan johanna john jon jonas jonathan jorge jose joseph
    josh joshua joyce juan judith judy julian julie justin kai kamal karen karim karin karl karthik
    kate katherine kathy katie katya kavya keith kelly ken kenji kevin khalid kim kiran klaus kofi
    kristen kumar kwame kyle lakshmi lara larry lars laura lauren layla leah lee leila lena leo leon
    lewis liam linda lindsay lisa liz lorenzo louis louise luca lucas lucia lucy luis luka lukas
    luke lydia maddie magda magnus manuel marc marco marcus marek margaret maria mariam marie marina
    mario marta martha martin martina mary mateo matt matteo matthew matthias maya meera megan
    mehmet mei melanie melissa mia michael michelle miguel mike mikhail mina ming mira miriam
    mohamed mohammed molly monica muhammad mustafa nadia nancy naomi natalia natalie natasha nate
    nathan neha neil nick nicola nicolas nicole nigel nikhil nikolai nils nina nisha noah noor nora
    olga oliver olivia omar oscar oskar owen pablo pam paolo patricia patrick paul paula pavel pedro
    pete peter petra phil philip philipp phoebe pierre piotr pooja pradeep prakash pranav priya
    priyanka rachel rafael rahul raj rajesh ramesh raul ravi rebecca ricardo richard rick rita rob
    robert roberto rodrigo roger rohan rohit ron rosa ross roy ruth ryan sabine sachin sally sam
    samantha samir samira samuel sana sandeep sandra sanjay sara sarah sasha scott sean sebastian
    sergei sergio seth shane sharon shawn shreya siddharth silvia simon simone sneha sofia sonia
    sophia sophie stefan stella steph stephanie stephen steve steven stuart sunil suresh susan sven
    sylvia tamara tanya tara tariq ted teresa tess theo thomas tiago tim timothy tina tobias toby
    todd tom tomas tomasz tony tracy travis trevor tyler uma usman valentina valerie vanessa varun
    vera veronica victor vijay vikram viktor vincent vivek vivian vladimir walter wei wendy william
    xavier yan yasmin yuki yuri yusuf yvonne zach zainab zara zoe
    """.split()  # noqa: SIM905
)


def is_given_name(word: str) -> bool:
    return word.lower() in _NAMES
