"""Write the records of `data.py` to an empty database."""

from datetime import UTC, datetime

from django.contrib.auth.models import Group, Permission, User
from django.db import transaction

from bench.apps.shop import data
from bench.apps.shop.models import Category, Customer, Order, Product, Supplier


@transaction.atomic
def seed() -> None:
    _accounts()
    _catalogue()
    _sales()


def _accounts() -> None:
    for name, permissions in data.GROUPS.items():
        Group.objects.create(name=name).permissions.set(Permission.objects.filter(codename__in=permissions))
    for username, (password, first, last, role, group) in data.USERS.items():
        user = User.objects.create_user(
            username,
            f"{username}@larkspur.example",
            password,
            first_name=first,
            last_name=last,
            is_staff=role != "none",
            is_superuser=role == "superuser",
            date_joined=datetime(2024, 3, 1, 9, tzinfo=UTC),  # whole seconds, or saving the form would change it
        )
        user.groups.set(Group.objects.filter(name=group))


def _catalogue() -> None:
    for name in data.CATEGORIES:
        Category(name=name).save()
    for name, (email, phone, country, preferred) in data.SUPPLIERS.items():
        Supplier(name=name, email=email, phone=phone, country=country, preferred=preferred).save()
    for name, (sku, category, supplier, price, stock, published) in data.PRODUCTS.items():
        Product(
            name=name,
            sku=sku,
            category_id=data.pk(data.CATEGORIES, category),
            supplier_id=data.pk(data.SUPPLIERS, supplier),
            price=price,
            stock=stock,
            published=published,
        ).save()


def _sales() -> None:
    for n, (name, (city, tier, newsletter)) in enumerate(data.CUSTOMERS.items()):
        email = f"{name.lower().replace(' ', '.')}@mail.example"
        phone = f"020 7946 0{100 + 31 * n}"
        Customer(name=name, email=email, phone=phone, city=city, tier=tier, newsletter=newsletter).save()
    for n, (reference, (customer, product, quantity, status, placed_on)) in enumerate(data.ORDERS.items()):
        Order(
            reference=reference,
            customer_id=data.pk(data.CUSTOMERS, customer),
            product_id=data.pk(data.PRODUCTS, product),
            quantity=quantity,
            status=status,
            placed_on=placed_on,
            gift_wrap=n % 7 == 0,
            tracking_number=f"TRK{480_213 + 7919 * n}" if status == "shipped" else "",
        ).save()
